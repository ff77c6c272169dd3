// Ctrl-C as a request to stop.
#pragma once

#include <array>
#include <csignal>
#include <stop_token>

namespace racetrack::cli {

/// While one lives, Ctrl-C and SIGTERM ask for a stop, and end the program only if repeated a
/// second later. They may be nested.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
    std::stop_source* outer_;
    std::array<struct sigaction, 2> before_{};
};

}  // namespace racetrack::cli
