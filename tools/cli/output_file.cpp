#include "tools/cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <filesystem>

#include "solver/draw/cairo/render.hpp"
#include "solver/draw/svg.hpp"
#include "solver/io/file_io.hpp"
#include "solver/track/finding.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/bundled.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/values.hpp"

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

draw::Paper parse_paper(std::string_view text) {
    std::vector<std::string_view> names(draw::papers.size());
    std::ranges::transform(draw::papers, names.begin(), &draw::Paper::name);
    return *std::ranges::find(draw::papers, parse_choice(text, names), &draw::Paper::name);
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
        if (fs::equivalent(path, input == "-" ? "/dev/stdin" : bundled_path_or(input), fault)) {
            throw InputError(path, "replaces-input",
                             fmt::format("writing here would replace the input; {}", cure));
        }
    }
    // The new file is made beside the old one, at the end of any links.
    const fs::path target = fs::exists(status) ? fs::canonical(path, fault) : fs::path(path);
    require_access(path, target.parent_path() / ".", W_OK | X_OK);
}

void check_apart(const std::string& path, const std::string& other) {
    if (path.empty() || other.empty()) return;
    std::error_code fault;
    if (fs::is_other(path, fault)) return;  // A device or a pipe takes both.
    const auto place = [&](const std::string& name) {
        return fs::weakly_canonical(fs::absolute(name, fault), fault);
    };
    if (place(path) == place(other) && !fault) {
        throw UsageError(
            fmt::format("two outputs would be \"{}\"; they need a file each", printable(path)));
    }
}

std::span<const std::string_view> picture_types() {
    static constexpr std::array<std::string_view, 3> types{"svg", "png", "pdf"};
    return types;
}

std::vector<std::string_view> output_types() {
    std::vector<std::string_view> types{"track", "json"};
    for (const std::string_view type : picture_types()) types.push_back(type);
    return types;
}

draw::Medium DrawOption::medium(std::string_view type) const {
    return {type == "pdf" ? std::optional(paper()) : std::nullopt};
}

std::string DrawOption::render(const draw::Scene& scene, std::string_view type) const {
    if (type == "svg") return draw::to_svg(scene);
    if (type == "png") return draw::to_png(scene);
    const draw::Pages pages = draw::paginate(scene, paper());
    if (!scene.is_true_size) {
        log::warning(fmt::format(
            "at true size this track would take over {} sheets, so it is shrunk onto one",
            draw::most_sheets));
    } else if (pages.count() > 1) {
        log::note(fmt::format("at true size this track takes {} sheets, {} across and {} down",
                              pages.count(), pages.columns, pages.rows));
    }
    return draw::to_pdf(scene, paper());
}

void DrawOption::declare(Options& options, std::string_view what) {
    options.value("--draw", "FILE",
                  fmt::format("Draw {} in this file ({})", what, either_of(picture_types())),
                  [this](std::string_view text) {
                      path_ = text;
                      type_ = type_by_suffix(path_, picture_types());
                  });
    options.value(
        "--paper", "SIZE",
        "For a PDF: a4, with 5 mm squares (the default), or letter, with quarter-inch ones", paper_,
        parse_paper);
}

void DrawOption::check(const std::vector<std::string>& inputs, const std::string& other_output,
                       std::string_view other_type) const {
    if (paper_ && type_ != "pdf" && other_type != "pdf") {
        log::warning("--paper has no effect: no PDF is written");
    }
    if (wanted()) check_output(path_, inputs);
    check_apart(path_, other_output);
}

void DrawOption::write(const draw::Scene& scene) const {
    write_file_atomically(path_, render(scene, type_));
    log::detail("wrote " + printable(path_));
}

}  // namespace racetrack::cli
