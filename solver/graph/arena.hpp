#pragma once

#include <cstddef>
#include <memory_resource>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

namespace racetrack {

/// Memory that is handed out in order and freed all at once. Unlike the standard's monotonic
/// resource, it wastes a bounded amount, and lets a writer say afterwards how much it used.
class Arena : public std::pmr::memory_resource {
public:
    explicit Arena(std::pmr::memory_resource* upstream) : upstream_(upstream) {}
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() override { release(); }

    template <class T>
    T* make(const T& value = {}) {
        static_assert(std::is_trivially_destructible_v<T>);
        return new (do_allocate(sizeof(T), alignof(T))) T(value);
    }

    /// Room for `count` values at the end of what was handed out. `keep` hands out its beginning.
    template <class T>
    T* peek(std::size_t count) {
        if (static_cast<std::size_t>(end_ - next_) < count * sizeof(T)) grow(count * sizeof(T));
        return reinterpret_cast<T*>(next_);
    }
    template <class T>
    void keep(std::size_t count) {
        next_ += count * sizeof(T);
    }

    /// Forgets everything, but holds on to the memory.
    void rewind();
    void release();

private:
    void grow(std::size_t bytes);
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* /*memory*/, std::size_t /*bytes*/, std::size_t /*align*/) override {}
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::pmr::memory_resource* upstream_;
    std::vector<std::span<std::byte>> chunks_;
    std::size_t chunks_used_ = 0;
    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
};

}  // namespace racetrack
