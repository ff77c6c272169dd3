// Standard error: messages and progress. This is the only user of spdlog.
#pragma once

#include "solver/engine/engine.hpp"

namespace racetrack::cli::log {

/// `quiet` leaves errors only; `verbose` adds details.
void set_volume(bool quiet, bool verbose);

// Each writes whole lines. Users' text in them has been made printable.
void error(std::string_view message);
void warning(std::string_view message);
void note(std::string_view message);
void detail(std::string_view message);

/// At its own severity, as a compiler would. `file` is empty if it is about none.
void finding(const Finding& found, const std::string& file);

/// On a terminal, a line that the next one replaces. Elsewhere, now and then a detail.
void progress(std::string_view line);
void end_progress();

}  // namespace racetrack::cli::log
