cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.edits as edits
cimport spritecore_native.ticking as ticking

cdef class Roster:
    cdef readonly actors.Actors _table
    cdef edits.Editor _editor
    cdef ticking.Ticker _ticker
