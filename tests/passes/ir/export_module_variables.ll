; After the link, a module's private variable gets the name that cuModuleGetGlobal asks for.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-export-module-variables %s | FileCheck %s

; CHECK: @count = protected addrspace(1) externally_initialized global i32 7
@count.private = internal addrspace(1) externally_initialized global i32 7
; CHECK: @table.private = internal addrspace(1) global i32 0
@table.private = internal addrspace(1) global i32 0
