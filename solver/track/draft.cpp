#include "solver/track/draft.hpp"

#include <utility>

namespace racetrack {

void Draft::report(Finding finding) {
    const auto earlier = std::ranges::count(findings, finding.code, &Finding::code);
    if (earlier < findings_per_code) {
        findings.push_back(std::move(finding));
    } else if (earlier == findings_per_code) {
        findings.push_back({finding.code, Severity::note, "more of this kind are not listed"});
    }
}

void Draft::report_error(std::string code, std::string message, std::optional<SourcePlace> source,
                         Cures cures) {
    report({std::move(code), Severity::error, std::move(message), std::nullopt, std::move(source),
            std::move(cures)});
}

void Draft::give_up(std::string code, std::string message, std::optional<SourcePlace> source,
                    Cures cures) {
    report_error(std::move(code), std::move(message), std::move(source), std::move(cures));
    readable = false;
}

bool Draft::is_flooded_with(std::string_view code) const {
    return std::ranges::count(findings, code, &Finding::code) > findings_per_code;
}

std::optional<SourcePlace> Draft::locate(Vec node) const {
    return place_of ? place_of(node) : std::nullopt;
}

std::optional<SourcePlace> Draft::locate(const Part& part) const {
    return place_of_part ? place_of_part(part) : std::nullopt;
}

}  // namespace racetrack
