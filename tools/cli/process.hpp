// What holds for the whole process: signals outside a search, and the number of threads.
#pragma once

#include <string>

namespace racetrack::cli::process {

/// From now on Ctrl-C and SIGTERM call `end_interrupted`, unless an `Interruption` lives. Call it
/// once, from the thread that writes files.
void catch_interrupts(std::string json_report);
/// Standard output has its JSON object, and takes no second one.
void drop_interrupt_report();
/// Says so and exits as at a limit, once any file being written is whole. For signal handlers.
void end_interrupted(int signal);

/// How many threads any `ulimit -v` leaves room for, beside a search.
std::size_t room_for_threads();
/// Under `ulimit -v`, keeps the libraries from starting threads for which there is no room.
void fit_threads_to_address_space();

}  // namespace racetrack::cli::process
