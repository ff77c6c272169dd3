// Lets the limits of a request reach work that has no search context, such as reading a track.
#pragma once

#include <functional>
#include <utility>

namespace racetrack {

/// While one lives, `heed_limits` on its thread calls `check`, which throws to end the work.
class Heeding {
public:
    explicit Heeding(std::function<void()> check) : check_(std::move(check)) {}
    Heeding(const Heeding&) = delete;
    Heeding& operator=(const Heeding&) = delete;
    ~Heeding() { innermost = outer_; }

private:
    friend void heed_limits();
    static inline thread_local const Heeding* innermost = nullptr;

    std::function<void()> check_;
    const Heeding* outer_ = std::exchange(innermost, this);
};

/// For each round of a loop that grows with the input. It costs a look at the clock.
inline void heed_limits() {
    if (Heeding::innermost != nullptr) Heeding::innermost->check_();
}

}  // namespace racetrack
