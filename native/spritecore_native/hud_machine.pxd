cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.hud_records as hud
cimport spritecore_native.lanes as lanes

cdef c.i64 PATIENCE, WORD, WAITING
cdef c.f64 VANISHING

cdef inline c.i64 signed_byte(c.i64 value) noexcept nogil
cdef inline c.i64 signed_short(c.i64 value) noexcept nogil
cdef c.i64 texel_step(c.i64 drawn, c.i64 texels, c.f64 scale) noexcept nogil

@cython.final
cdef class Machine:
    cdef c.Ints program, due
    cdef hud.Table table
    cdef c.Bytes used
    cdef c.Longs events
    cdef c.i64 end, count, first_free, event_count, event_room, seed, clock

    cdef inline c.i64 get(self, c.i64 column, c.i64 slot) noexcept nogil
    cdef inline void put(self, c.i64 column, c.i64 slot, c.i64 value) noexcept nogil
    cdef inline c.f64 get_real(self, c.i64 column, c.i64 slot) noexcept nogil
    cdef inline void put_real(self, c.i64 column, c.i64 slot, c.f64 value) noexcept nogil
    cdef inline void change_flags(self, c.i64 slot, c.i64 cleared, c.i64 raised) noexcept nogil
    cdef inline c.i64 id_of(self, c.i64 slot) noexcept nogil
    cdef inline c.flag has_event_room(self) noexcept nogil
    cdef void report(self, c.i64 kind, c.i64 slot, c.i64 place) noexcept nogil
    cdef inline c.i64 uniform(self, c.i64 highest) noexcept nogil
    cdef c.i64 random(self, c.i64 limit) noexcept nogil
    cdef void create(self, c.i64 slot) noexcept nogil
    cdef void free(self, c.i64 slot) noexcept nogil
    cdef void restart(self, c.i64 slot, c.i64 entry) noexcept nogil
    cdef c.i64 enter(self, c.i64 slot, c.i64 entry) noexcept nogil
    cdef void set_sizes(self, c.i64 slot, c.i64 tile, c.i64 drawn, c.i64 flags) noexcept nogil
    cdef void set_scale(self, c.i64 slot, c.f64 scale) noexcept nogil
    cdef void set_alpha(self, c.i64 slot, c.i64 alpha) noexcept nogil
    cdef void begin_leg(self, c.i64 slot) noexcept nogil
    cdef inline void grow(self, c.i64 slot) noexcept nogil
    cdef inline c.i64 wait(self, c.i64 slot, c.i64 ticks, c.i64 place) noexcept nogil
    cdef inline c.i64 execute(self, c.i64 slot, c.i64 place) noexcept nogil
    cdef c.i64 execute_rare(self, c.i64 slot, c.i64 place) noexcept nogil
    cdef inline void run(self, c.i64 slot) noexcept nogil
    cdef void step(self, c.i64 slot) noexcept nogil
    cdef c.i64 count_down(self) noexcept nogil
    cdef c.i64 update(self, c.i64 first, c.i64 last) noexcept nogil
