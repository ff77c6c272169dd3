#include "solver/check/notebook.hpp"

namespace racetrack::checking {
namespace {

constexpr int listed_per_code = 5;

}  // namespace

bool Notebook::is_full(std::string_view code) const {
    return std::ranges::count(findings_, code, &Finding::code) > listed_per_code;
}

void Notebook::add(Finding finding) {
    if (is_full(finding.code)) return;
    const auto nearest = [](std::int64_t units) {
        return static_cast<int>(ceil_div(units - units_per_square / 2, units_per_square));
    };
    finding.source = draft_.locate(Vec{nearest(finding.at->x), nearest(finding.at->y)});
    findings_.push_back(std::move(finding));
    if (Finding& last = findings_.back(); is_full(last.code)) {
        last = {last.code, Severity::note, "more of this kind are not listed"};
    }
}

}  // namespace racetrack::checking
