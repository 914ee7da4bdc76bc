cimport spritecore_native.c as c
