#include "solver/graph/arena.hpp"

#include <gtest/gtest.h>

#include <cstdint>

namespace racetrack {
namespace {

TEST(Arena, NeverHandsOutNull) {
    Arena arena(std::pmr::new_delete_resource());
    // The compiler may assume the answer, unless it passes through a volatile.
    const volatile auto fresh = reinterpret_cast<std::uintptr_t>(arena.allocate(0));
    arena.rewind();
    const volatile auto rewound = reinterpret_cast<std::uintptr_t>(arena.allocate(0));
    EXPECT_TRUE(fresh != 0 && rewound != 0);
}

}  // namespace
}  // namespace racetrack
