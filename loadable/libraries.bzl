def loadable_libraries(name):
    native.filegroup(name = name)
