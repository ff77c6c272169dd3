// Ctrl-C and SIGTERM: a request to stop during a search, and else the end.
#pragma once

#include <stop_token>
#include <string>

namespace racetrack::cli {

/// From now on they say so and exit as at a limit, once any file being written is whole. Call it
/// once, from the thread that writes files.
void catch_interrupts(std::string json_report);

/// Standard output has its JSON object, and takes no second one.
void drop_interrupt_report();

/// While one lives, they ask for a stop, and end the program only if repeated a second later.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
};

}  // namespace racetrack::cli
