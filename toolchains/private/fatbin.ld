/* Keeps only the fat binary of a relocatable device link, so that the host objects can be linked the usual way. */
SECTIONS {
  .hip_fatbin : { *(.hip_fatbin) }
  .hip_gpubin_handle : { *(.hip_gpubin_handle) }
  .note.GNU-stack : { *(.note.GNU-stack) }
  .shstrtab : { *(.shstrtab) }
  .strtab : { *(.strtab) }
  .symtab : { *(.symtab) }
  /DISCARD/ : { *(*) }
}
