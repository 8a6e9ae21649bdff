// The memory of one parse. tree-sitter allocates each node on its own, and malloc and free would be a
// fifth of its time. Here small blocks are cut from large chunks, and all are released at once.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

enum { GRAIN = 16, MAX_SMALL = 512, CHUNK_BYTES = 64 * 1024 };

// Precedes each block. A block that is larger than MAX_SMALL is a chunk of its own.
typedef struct {
  uint64_t size;
} Header;

typedef struct Chunk {
  struct Chunk *previous, *next;
} Chunk;

typedef struct {
  Chunk *chunks;
  char *unused, *end;
  // Freed blocks by size, each holding a pointer to the next. Error recovery frees most of what it allocates.
  void *freed[MAX_SMALL / GRAIN + 1];
} Arena;

static THREAD_LOCAL Arena arena;

static void *add_chunk(size_t size) {
  Chunk *chunk = malloc(sizeof(Chunk) + size);
  // As tree-sitter's own allocator does.
  if (!chunk) abort();
  *chunk = (Chunk){NULL, arena.chunks};
  if (chunk->next) chunk->next->previous = chunk;
  arena.chunks = chunk;
  return chunk + 1;
}

static void remove_chunk(Chunk *chunk) {
  if (chunk->next) chunk->next->previous = chunk->previous;
  if (chunk->previous) chunk->previous->next = chunk->next;
  else arena.chunks = chunk->next;
  free(chunk);
}

static inline void *arena_malloc(size_t wanted) {
  Arena *self = &arena;
  size_t size = (sizeof(Header) + wanted + GRAIN - 1) / GRAIN * GRAIN;
  Header *header;
  if (size > MAX_SMALL) {
    header = add_chunk(size);
  } else if (self->freed[size / GRAIN]) {
    void **block = self->freed[size / GRAIN];
    self->freed[size / GRAIN] = *block;
    return block;
  } else {
    if (!self->unused || (size_t)(self->end - self->unused) < size) {
      self->unused = add_chunk(CHUNK_BYTES);
      self->end = self->unused + CHUNK_BYTES;
    }
    header = (Header *)self->unused;
    self->unused += size;
  }
  header->size = size;
  return header + 1;
}

static inline void arena_free(void *block) {
  if (!block) return;
  Header *header = (Header *)block - 1;
  if (header->size > MAX_SMALL) {
    remove_chunk((Chunk *)header - 1);
  } else {
    void **freed = &arena.freed[header->size / GRAIN];
    *(void **)block = *freed;
    *freed = block;
  }
}

static inline void *arena_calloc(size_t count, size_t size) {
  return memset(arena_malloc(count * size), 0, count * size);
}

static inline void *arena_realloc(void *block, size_t wanted) {
  if (!block) return arena_malloc(wanted);
  size_t capacity = ((Header *)block - 1)->size - sizeof(Header);
  if (wanted <= capacity) return block;
  void *larger = memcpy(arena_malloc(wanted), block, capacity);
  arena_free(block);
  return larger;
}

static void arena_release(void) {
  while (arena.chunks) remove_chunk(arena.chunks);
  arena = (Arena){0};
}
