cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.handle as handle
cimport spritecore_native.point_tests as point_tests
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.shapes as shapes
