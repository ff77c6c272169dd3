#include "solver/track/finding.hpp"

#include <fmt/core.h>

#include <utility>

#include "solver/track/printable.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

std::string describe_all(const std::vector<Finding>& findings, std::string_view file) {
    std::string text;
    for (const Finding& each : findings) text += (text.empty() ? "" : "\n") + describe(each, file);
    return text;
}

}  // namespace

std::string_view to_string(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "note";
}

std::string in_plain_words(const Cures& cures) {
    std::vector<std::string> words;
    for (const auto& [option, value, leave_out] : cures) {
        words.push_back(fmt::format("{} {}{}{}", leave_out ? "leave out" : "set", option,
                                    value.empty() ? "" : " to ", value));
    }
    return words.empty() ? "" : fmt::format(" ({})", either_of(words));
}

std::string describe(const Finding& finding, std::string_view file,
                     std::string (*in_words)(const Cures&)) {
    const SourcePlace place = finding.source.value_or(SourcePlace{});
    std::string text = file == "-" ? "standard input" : printable(file);
    if (place.line > 0) text += fmt::format(":{}", place.line);
    if (place.column > 0) text += fmt::format(":{}", place.column);
    text += fmt::format(": {}: ", to_string(finding.severity));
    if (!place.path.empty()) text += printable(place.path) + ": ";
    text +=
        fmt::format("{} [{}]", printable(finding.message + in_words(finding.cures)), finding.code);
    if (place.shown.empty()) return text;
    text += "\n    " + place.shown;
    if (place.column > 0) text += fmt::format("\n    {:>{}}", '^', place.caret + 1);
    return text;
}

InputError::InputError(std::string file, std::vector<Finding> findings)
    : std::runtime_error(describe_all(findings, file)),
      file_(std::move(file)),
      findings_(std::move(findings)) {}

InputError::InputError(std::string file, std::string code, std::string message, Cures cures)
    : InputError(
          std::move(file),
          {{std::move(code), Severity::error, std::move(message), {}, {}, std::move(cures)}}) {}

}  // namespace racetrack
