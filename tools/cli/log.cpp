#include "tools/cli/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "tools/cli/console.hpp"

namespace racetrack::cli::log {
namespace {

using Level = spdlog::level::level_enum;

bool progress_is_shown = false;

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("racetrack", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%v");
        return made;
    }();
    return instance;
}

void write(Level level, std::string_view text) {
    if (logger().should_log(level)) end_progress();
    logger().log(level, spdlog::string_view_t(text));
}

}  // namespace

void set_volume(bool quiet, bool verbose) {
    logger().set_level(quiet ? Level::err : verbose ? Level::debug : Level::info);
}

void error(std::string_view message) {
    finding({.severity = Severity::error, .message = std::string(message)}, "");
}

void warning(std::string_view message) {
    finding({.severity = Severity::warning, .message = std::string(message)}, "");
}

void note(std::string_view message) {
    finding({.severity = Severity::note, .message = std::string(message)}, "");
}

void detail(std::string_view message) {
    write(Level::debug, fmt::format("racetrack: {}", message));
}

void finding(const Finding& found, const std::string& file) {
    constexpr std::array by_severity{std::pair(Level::err, Tint::red),
                                     std::pair(Level::warn, Tint::yellow),
                                     std::pair(Level::info, Tint::cyan)};
    const auto [level, tint] = by_severity[static_cast<int>(found.severity)];
    const std::string keyword = fmt::format(" {}:", to_string(found.severity));
    std::string text = file.empty()
                           ? "racetrack:" + keyword + ' ' + found.message + as_flags(found.cures)
                           : describe(found, file, as_flags);
    if (const auto at = text.find(keyword);
        at != std::string::npos && Terminal(STDERR_FILENO).colour)
        text.replace(at, keyword.size(), draw::tinted(keyword, tint));
    write(level, text);
}

void progress(std::string_view line) {
    const Terminal terminal(STDERR_FILENO);
    if (terminal.interactive && logger().should_log(Level::info)) {
        // A line that wrapped could not be replaced.
        const std::string text = fmt::format("\r{}\x1b[K", line.substr(0, terminal.columns - 1));
        std::fputs(text.c_str(), stderr);
        progress_is_shown = true;
        return;
    }
    static std::chrono::steady_clock::time_point due;
    if (const auto now = std::chrono::steady_clock::now(); now >= due) {
        due = now + std::chrono::seconds(2);
        detail(line);
    }
}

void end_progress() {
    if (std::exchange(progress_is_shown, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace racetrack::cli::log
