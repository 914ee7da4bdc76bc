cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.guard as guard
cimport spritecore_native.lanes as lanes
cimport spritecore_native.library as library
cimport spritecore_native.records as records
cimport spritecore_native.tracks as tracks

cdef c.i64 DEAD, HIDDEN, POSED, LAYERED, HAS_QUAD, BILINEAR, SMOOTH, ANTIALIAS, MOST_CHANGES

@cython.final
cdef class Actors:
    cdef readonly guard.Guard guard
    cdef library.Library library
    cdef tracks.Tracks tracks
    cdef dict columns
    cdef object __weakref__
    cdef object change_storage
    cdef c.i64 capacity, count, dead, next_id, tidy_weight, change_count
    cdef c.flag has_depths
    cdef c.Longs ids, eras
    cdef c.Reals xy, depths, poses, opacities, quads
    cdef c.Ints corners, looks, heads, states, palettes, changes
    cdef c.Pixels layers, tints, dark_tints
    cdef c.Words depth_bits
    cdef c.Bytes blends, mixings

    cdef void adopt(self, c.Table columns)
    cdef void reserve_quads(self)
    cdef void reserve(self, c.i64 more)
    cdef c.i64 append(self, c.i64 step) noexcept nogil
    cdef void start_primary(self, c.i64 row, c.i64 step) noexcept nogil
    cdef void remove(self, c.i64 row) noexcept nogil
    cdef void compact(self)
    cdef object living_rows(self, c.i64 row, c.i64 most)
    cdef object living_ids(self)
    cdef void tidy(self)
    cdef c.i64 find(self, c.i64 actor_id, c.i64 guess) noexcept nogil
    cdef c.i64 find_many(self, c.Longs ids, c.i64 count, c.Ints rows) noexcept nogil
    cdef c.i64 find_born(self, c.i64 actor_id, c.i64 era, c.i64 guess) noexcept nogil
    cdef object missing(self, object actor_id)
    cdef void changed(self, c.i64 row) noexcept nogil
    cdef void move(self, c.i64 row, c.f64 x, c.f64 y) noexcept nogil
    cdef void show(self, c.i64 row, c.i64 step) noexcept nogil
    cdef void show_tracks(self, c.i64 row) noexcept nogil
    cdef void stop(self, c.i64 row, c.i64 track) noexcept nogil
    cdef c.flag shows(self, c.i64 row, c.u32 layers) noexcept nogil
    cdef c.i64 look_of(self, c.i64 row, c.i64 track) noexcept nogil
    cdef records.Pose pose_of(self, c.i64 row) noexcept nogil
    cdef c.Reals quad_of(self, c.i64 row) noexcept nogil
