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

void write(Level level, std::string text, std::string_view keyword = "", Tint tint = Tint::plain) {
    if (!logger().should_log(level)) return;
    if (const std::size_t at = text.find(keyword);
        at != std::string::npos && Terminal(STDERR_FILENO).colour) {
        text.replace(at, keyword.size(), draw::tinted(keyword, tint));
    }
    end_progress();
    logger().log(level, spdlog::string_view_t(text));
}

void write(Severity severity, std::string text) {
    if (severity == Severity::error) {
        write(Level::err, std::move(text), " error:", Tint::red);
    } else if (severity == Severity::warning) {
        write(Level::warn, std::move(text), " warning:", Tint::yellow);
    } else {
        write(Level::info, std::move(text), " note:", Tint::cyan);
    }
}

void write_own(Severity severity, std::string_view message) {
    write(severity, fmt::format("racetrack: {}: {}", to_string(severity), message));
}

}  // namespace

void set_volume(Volume volume) {
    logger().set_level(volume == Volume::quiet     ? Level::err
                       : volume == Volume::verbose ? Level::debug
                                                   : Level::info);
}

void error(std::string_view message) {
    write_own(Severity::error, message);
}

void warning(std::string_view message) {
    write_own(Severity::warning, message);
}

void note(std::string_view message) {
    write_own(Severity::note, message);
}

void detail(std::string_view message) {
    write(Level::debug, fmt::format("racetrack: {}", message));
}

void finding(const Finding& found, const std::string& file) {
    if (file.empty()) return write_own(found.severity, found.message + as_flags(found.cures));
    write(found.severity, describe(found, file, as_flags));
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
