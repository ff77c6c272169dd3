#pragma once

#include <array>

#include "solver/graph/arena.hpp"
#include "solver/graph/hash_map.hpp"

namespace racetrack {

/// A value for every state, in dense pages that exist only where a search has been.
///
/// A page holds 4×4 velocities from 2×2 nodes. States are filed under the node that their last
/// move came from, so that the successors of one state lie side by side.
template <class T>
class StateMap {
public:
    explicit StateMap(std::pmr::memory_resource* memory, T initial = {})
        : arena_(memory), pages_(memory) {
        blank_.fill(initial);
    }

    /// The reference stays valid as long as the map.
    T& operator[](const State& state) {
        const Vec origin = state.at - state.velocity;
        const State key{{origin.x >> 1, origin.y >> 1},
                        {state.velocity.x >> 2, state.velocity.y >> 2},
                        state.stage,
                        state.wait};
        if (last_page_ == nullptr || key != last_key_) {
            Page*& page = pages_[key];
            if (page == nullptr) page = arena_.make(blank_);
            last_page_ = page;
            last_key_ = key;
        }
        return (*last_page_)[(origin.y & 1) << 5 | (origin.x & 1) << 4 |
                             (state.velocity.y & 3) << 2 | (state.velocity.x & 3)];
    }

private:
    using Page = std::array<T, 64>;

    Page blank_;
    Arena arena_;
    HashMap<State, Page*> pages_;
    State last_key_;
    Page* last_page_ = nullptr;
};

}  // namespace racetrack
