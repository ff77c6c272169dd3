#include "tools/cli/play/autosave.hpp"

#include <cctype>
#include <cerrno>
#include <filesystem>
#include <ranges>

#include "solver/engine/grade/agent.hpp"
#include "solver/engine/system.hpp"
#include "tools/cli/log.hpp"

namespace racetrack::cli {
namespace {

std::string unused_name() {
    for (int number = 1;; ++number) {
        std::string name = fmt::format("racetrack-game-{}.json", number);
        std::error_code fault;
        if (!std::filesystem::exists(std::filesystem::symlink_status(name, fault))) return name;
    }
}

/// As a shell takes it for one word, and the program for no flag.
std::string as_argument(const std::string& file) {
    return as_shell_word(printable(file.size() > 1 && file.starts_with('-') ? "./" + file : file));
}

}  // namespace

Autosave::Autosave(const OpenGame& game, std::string path, bool typed)
    : game_(game), match_(game.match), path_(std::move(path)), typed_(typed) {
    if (match_.has_begun()) resumed_ = match_.game();
}

std::optional<std::string> Autosave::saved_path() const {
    return saved_ ? std::optional(path_) : std::nullopt;
}

void Autosave::save() {
    Game game = match_.game();
    if (saved_ == game) return;
    const std::string path = has_file() ? path_ : unused_name();
    write_file_atomically(path, saved_game(*game_.track, game, game_.seating));
    path_ = path;
    saved_ = std::move(game);
}

bool Autosave::is_due() const {
    if (!match_.has_begun() || is_given_up_) return false;
    if (has_file()) return true;
    const auto has_typed = [&](int seat) {
        return match_.moves_of(seat) > 0 && match_.is_person(seat);
    };
    return typed_ && std::ranges::any_of(std::views::iota(0, match_.cars()), has_typed) &&
           !match_.has_stopped() && match_.game() != resumed_;
}

void Autosave::save_if_due() {
    if (is_due()) save();
    if (has_file() && !saved_ && !match_.has_begun()) {
        log::warning("nothing was saved: the cars have no starts yet");
    }
}

std::string Autosave::where_saved() const {
    if (!saved_) return "";
    const std::string program = as_argument(program_invocation_name);
    const std::string track = as_argument(game_.track->file);
    const std::string game = as_argument(path_);
    return fmt::format("Saved as {}. ", printable(path_)) +
           (match_.has_stopped()
                ? fmt::format("To look back: {} review {} {}\n", program, track, game)
                : fmt::format("To go on: {} play {} --resume {}{}\n", program, track, game,
                              std::ranges::count(game_.seating->players, grade::agent_player) > 0
                                  ? " --agent COMMAND"
                                  : ""));
}

}  // namespace racetrack::cli
