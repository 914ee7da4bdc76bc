cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.masks as masks
cimport spritecore_native.mattes as mattes
cimport spritecore_native.packing as packing
cimport spritecore_native.palette as palettes
cimport spritecore_native.records as records
cimport spritecore_native.stencils as stencils
cimport spritecore_native.surfaces as surfaces
cimport spritecore_native.transfers as transfers

cdef object UINT8

cdef class Raster:
    cdef readonly c.i64 width, height
    cdef readonly palettes.Palette palette
    cdef object _storage, _index_storage, _grid
    cdef c.Pixels _colours

cdef Raster holding(type kind, object storage, c.i64 width, c.i64 height)
cdef Raster unfilled(type kind, c.i64 width, c.i64 height)
cdef stencils.Stencil unfilled_mask(Raster image)
cdef void fill(Raster image, transfers.Pass job)
cdef object new_indices(c.i64 count)
cdef Raster moved(Raster image, c.i64 origin, c.i64 across, c.i64 down, c.i64 width, c.i64 height, records.Edges part)
cdef Raster turned(Raster image, c.i64 across, c.i64 down, c.i64 width, c.i64 height)
cdef transfers.Lookup lookup(Raster image, object indices, palettes.Palette palette)
cdef c.flag may_overrun(Raster image)
cdef void check_indices(Raster image, object shown)
cdef object bytes_in(str name, object values)
cdef object contiguous(object array)
