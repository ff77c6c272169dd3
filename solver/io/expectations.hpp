// A table of tracks and their optima.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "solver/rules/state.hpp"

namespace racetrack {

class Expectations {
public:
    /// Throws `InputError`.
    Expectations(std::string_view bytes, const std::string& file);

    /// Moves or `doomed`, from the row that names `track` as seen from the table's folder; or
    /// else, among rows whose file is not there, from the one that matches most of its path's end.
    std::optional<int> of(const std::string& track) const;

private:
    std::map<std::filesystem::path, int> by_place_;
    std::map<std::filesystem::path, int> by_name_;
};

}  // namespace racetrack
