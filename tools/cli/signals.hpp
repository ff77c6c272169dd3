// What ends a command from outside its work: Ctrl-C, SIGTERM, and a watch on its limits.
#pragma once

#include <stop_token>

#include "solver/engine/deadline.hpp"
#include "solver/engine/engine.hpp"

namespace racetrack::cli {

/// From now on Ctrl-C and SIGTERM end the program as a limit does, once any file being written is
/// whole. Call it once, from the thread that writes files.
void catch_interrupts(bool wants_json);

/// Says so and exits. It needs no memory, and a signal handler may call it.
[[noreturn]] void end_at(Limit limit);

/// The result is complete: nothing is watched any longer, and no second JSON object follows.
void note_result();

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

/// Binds all that a command does to its limits. A search ends by itself, with what it has proved;
/// while this lives, a timer ends the program if any step goes well past a limit or a stop.
class Watch {
public:
    explicit Watch(const Control& wanted);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    /// The time and the memory that the steps so far have left to a search.
    Control rest() const;

    /// While one lives, output is being written: it is not cut off, and a slow reader is no
    /// overrun.
    class Pause {
    public:
        Pause();
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause();

    private:
        Watch* watch_;
        double began_;
    };

private:
    static void on_tick(int signal);
    /// Since construction.
    std::size_t bytes_taken() const;

    SearchLimits limits_;
    Deadline deadline_;
    std::size_t bytes_at_first_;
};

}  // namespace racetrack::cli
