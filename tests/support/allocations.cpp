// Replaces the global allocator with one that counts. The array forms call these.
#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t calls = 0;

void* allocate(std::size_t size, std::size_t alignment) {
  ++calls;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, size) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}

}  // namespace

std::size_t ductus::testing::allocation_count() { return calls; }

void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++calls;
  return std::malloc(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
