#pragma once

#include <string>
#include <vector>

#include "solver/track/draft.hpp"

namespace racetrack::checking {

/// Collects findings, and looks up each one's place in the draft's file. Of a code it keeps the
/// first few, so a check reports its worst cases first.
class Notebook {
public:
    Notebook(const Draft& draft, std::vector<Finding>& findings)
        : draft_(draft), findings_(findings) {}

    void error(const std::string& code, Point at, std::string message) {
        add({code, Severity::error, std::move(message), at});
    }
    void warn(const std::string& code, Point at, std::string message) {
        add({code, Severity::warning, std::move(message), at});
    }
    /// True once findings of this code are dropped.
    bool is_full(std::string_view code) const;

private:
    void add(Finding finding);

    const Draft& draft_;
    std::vector<Finding>& findings_;
};

}  // namespace racetrack::checking
