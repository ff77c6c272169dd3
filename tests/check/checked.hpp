// Runs `check`, and asks about its findings.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "solver/check/check.hpp"
#include "solver/io/load.hpp"

namespace racetrack::testing {

inline CheckReport checked(const Draft& draft, const CheckOptions& options = {.duel_bytes = 0}) {
    SearchContext context({.threads = 1});
    return check(draft, options, context);
}
inline CheckReport checked(const std::string& text, int cars = 2) {
    return checked(parse_draft(text, "typed"), {.cars = cars});
}

inline std::vector<std::string> codes(const CheckReport& report) {
    std::vector<std::string> found(report.findings.size());
    std::ranges::transform(report.findings, found.begin(), &Finding::code);
    return found;
}

inline double squares_between(Point a, Point b) {
    return std::hypot(to_squares(a.x - b.x), to_squares(a.y - b.y));
}

inline ::testing::AssertionResult finds(const CheckReport& report, const std::string& code,
                                        Point near, double within) {
    std::string all;
    for (const Finding& finding : report.findings) {
        if (finding.code == code && finding.at && squares_between(*finding.at, near) <= within) {
            return ::testing::AssertionSuccess();
        }
        all += '\n' + describe(finding, "track");
    }
    return ::testing::AssertionFailure() << "no " << code << " near " << to_string(near) << all;
}

}  // namespace racetrack::testing
