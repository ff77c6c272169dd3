// Files that a command writes. They are checked before the work, and written whole or not at all.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/draw/sheet.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {

/// The one of `types` ("svg", …) that `path` ends in. Throws `UsageError` if there is none.
std::string type_by_suffix(const std::string& path, std::span<const std::string_view> types);

/// Throws `InputError` unless `path` looks writable and is none of `inputs`. `cure` ends the
/// message about the latter.
void check_output(const std::string& path, const std::vector<std::string>& inputs,
                  std::string_view cure = "choose another name");

/// Throws `UsageError` if two outputs would be one file. Either may be empty, for none.
void check_apart(const std::string& path, const std::string& other);

/// The suffixes that a scene can be written as.
std::span<const std::string_view> picture_types();
/// Those that a track can be written as: "track", "json" and the pictures.
std::vector<std::string_view> output_types();

/// --draw FILE and --paper
class DrawOption {
public:
    /// `what` is drawn, as in "the line".
    void declare(Options& options, std::string_view what);
    bool wanted() const { return !path_.empty(); }
    /// `check_output` and `check_apart`, if a picture is wanted. Warns of a --paper without a PDF.
    void check(const std::vector<std::string>& inputs, const std::string& other_output = "",
               std::string_view other_type = "") const;
    void write(const draw::Scene& scene) const;

    /// What the sheet of a scene must be made for, to become a file of this type.
    draw::Medium medium(std::string_view type) const;
    draw::Medium medium() const { return medium(type_); }
    /// The bytes of a file of one of the `picture_types`.
    std::string render(const draw::Scene& scene, std::string_view type) const;

private:
    draw::Paper paper() const { return paper_.value_or(draw::papers.front()); }

    std::string path_;
    std::string type_;
    std::optional<draw::Paper> paper_;
};

}  // namespace racetrack::cli
