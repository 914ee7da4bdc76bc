cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.filter_records as filters
cimport spritecore_native.filtering as filtering
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records
cimport spritecore_native.threads as threads

cdef class Stroke(threads.Job):
    cdef records.Target target
    cdef records.Edges area

    cdef void cover(self, records.Target band, records.Brush tools) noexcept nogil
    cdef void apply(self, records.Target target, records.Edges box, c.i64 thread_count)
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil

cdef class Clearing(Stroke):
    cdef c.u32 pixel

    cdef void cover(self, records.Target band, records.Brush tools) noexcept nogil

cdef class Filling(Stroke):
    cdef c.u32 pixel
    cdef c.i64 mode

    cdef void cover(self, records.Target band, records.Brush tools) noexcept nogil

cdef class Blitting(Stroke):
    cdef records.Look look
    cdef records.Placement placed
    cdef records.Paint paint
    cdef filters.Filter filter
    cdef c.flag is_filtered

    cdef void cover(self, records.Target band, records.Brush tools) noexcept nogil
