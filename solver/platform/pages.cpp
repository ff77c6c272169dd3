#include "solver/platform/pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace racetrack {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::size_t in_whole_pages(std::size_t bytes) {
    return (bytes + huge_page - 1) / huge_page * huge_page;
}

}  // namespace

void* allocate_memory(std::size_t bytes, std::size_t alignment) {
    if (bytes < huge_page) return operator new(bytes, std::align_val_t{alignment}, std::nothrow);
    bytes = in_whole_pages(bytes);
    void* mapped = mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) & (huge_page - 1);
    auto* aligned = static_cast<std::byte*>(mapped) + lead;
    if (lead != 0) munmap(mapped, lead);
    munmap(aligned + bytes, huge_page - lead);
#ifdef MADV_HUGEPAGE
    madvise(aligned, bytes, MADV_HUGEPAGE);
#endif
    return aligned;
}

void free_memory(void* memory, std::size_t bytes, std::size_t alignment) {
    if (bytes < huge_page) {
        operator delete(memory, std::align_val_t{alignment});
    } else {
        munmap(memory, in_whole_pages(bytes));
    }
}

}  // namespace racetrack
