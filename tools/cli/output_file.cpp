#include "cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <filesystem>

#include "cli/log.hpp"
#include "cli/values.hpp"
#include "racetrack/draw/svg.hpp"
#include "racetrack/formats/file_io.hpp"
#include "racetrack/track/finding.hpp"
#include "racetrack/track/printable.hpp"

namespace racetrack::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& path, const std::string& cause) {
    throw InputError(path, "cannot-write", "cannot write this file: " + cause);
}

void require_access(const std::string& path, const fs::path& place, int mode) {
    if (access(place.c_str(), mode) == 0) return;
    refuse(path,
           errno == ENOENT ? "its folder does not exist" : std::generic_category().message(errno));
}

}  // namespace

std::string type_by_suffix(const std::string& path, std::span<const std::string_view> types) {
    const std::string suffix = fs::path(path).extension().string();
    std::vector<std::string> suffixes;
    for (const std::string_view type : types) {
        const auto is_same = [](unsigned char a, char b) { return std::tolower(a) == b; };
        suffixes.push_back(fmt::format(".{}", type));
        if (std::ranges::equal(suffix, suffixes.back(), is_same)) return std::string(type);
    }
    const std::vector<std::string_view> words(suffixes.begin(), suffixes.end());
    throw UsageError(
        fmt::format("the name \"{}\" must end in {}", printable(path), either_of(words)));
}

void check_output(const std::string& path, const std::vector<std::string>& inputs,
                  std::string_view cure) {
    std::error_code fault;
    const fs::file_status status = fs::status(path, fault);
    if (status.type() == fs::file_type::none) refuse(path, fault.message());
    if (fs::is_directory(status)) refuse(path, "it is a folder");
    if (fs::exists(status)) require_access(path, path, W_OK);
    if (fs::exists(status) && !fs::is_regular_file(status)) return;

    for (const std::string& input : inputs) {
        if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, fault)) {
            throw InputError(path, "replaces-input",
                             fmt::format("writing here would replace the input; {}", cure));
        }
    }
    // The new file is made beside the old one, at the end of any links.
    const fs::path target = fs::exists(status) ? fs::canonical(path, fault) : fs::path(path);
    require_access(path, target.parent_path() / ".", W_OK | X_OK);
}

std::span<const std::string_view> picture_types() {
    static constexpr std::array<std::string_view, 1> types{"svg"};
    return types;
}

std::string render(const draw::Scene& scene, [[maybe_unused]] std::string_view type) {
    assert(type == "svg");
    return draw::to_svg(scene);
}

void DrawOption::declare(Options& options, std::string_view what) {
    options.value("--draw", "FILE",
                  fmt::format("Draw {} in this file ({})", what, either_of(picture_types())),
                  [this](std::string_view text) {
                      path_ = text;
                      type_ = type_by_suffix(path_, picture_types());
                  });
}

void DrawOption::check(const std::vector<std::string>& inputs) const {
    if (wanted()) check_output(path_, inputs);
}

void DrawOption::write(const draw::Scene& scene) const {
    write_file_atomically(path_, render(scene, type_));
    log::detail("wrote " + printable(path_));
}

}  // namespace racetrack::cli
