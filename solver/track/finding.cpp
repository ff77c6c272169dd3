#include "racetrack/track/finding.hpp"

#include <fmt/core.h>

#include <utility>

#include "racetrack/track/printable.hpp"

namespace racetrack {
namespace {

std::string describe_all(const std::vector<Finding>& findings, std::string_view file) {
    std::string text;
    for (const Finding& finding : findings) {
        if (!text.empty()) text += '\n';
        text += describe(finding, file);
    }
    return text;
}

}  // namespace

std::string_view to_string(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "note";
}

std::string describe(const Finding& finding, std::string_view file) {
    const SourcePlace place = finding.source.value_or(SourcePlace{});
    std::string text = file == "-" ? "standard input" : printable(file);
    if (place.line > 0) text += fmt::format(":{}", place.line);
    if (place.column > 0) text += fmt::format(":{}", place.column);
    text += fmt::format(": {}: ", to_string(finding.severity));
    if (!place.path.empty()) text += printable(place.path) + ": ";
    text += fmt::format("{} [{}]", printable(finding.message), finding.code);
    if (place.shown.empty()) return text;
    text += "\n    " + place.shown;
    if (place.column > 0) text += fmt::format("\n    {:>{}}", '^', place.caret + 1);
    return text;
}

InputError::InputError(std::string file, std::vector<Finding> findings)
    : std::runtime_error(describe_all(findings, file)),
      file_(std::move(file)),
      findings_(std::move(findings)) {}

InputError::InputError(std::string file, std::string code, std::string message)
    : InputError(std::move(file), {{std::move(code), Severity::error, std::move(message)}}) {}

}  // namespace racetrack
