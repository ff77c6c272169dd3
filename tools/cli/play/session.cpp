#include "tools/cli/play/session.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "solver/track/printable.hpp"
#include "tools/cli/fault_text.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/values.hpp"

namespace racetrack::cli {
namespace {

constexpr std::chrono::milliseconds pause_between_engines{120};

bool is_at_terminal(const Console& console) {
    return isatty(STDIN_FILENO) != 0 && console.terminal().interactive && !console.wants_json();
}

bool is_yes(const std::string& word) {
    return word == "y" || word == "yes";
}

bool is_number(const std::string& word) {
    return !word.empty() && word.find_first_not_of("0123456789") == std::string::npos;
}

std::optional<Vec> as_node(const std::string& word) {
    try {
        return parse_node(word);
    } catch (const UsageError&) {
        return std::nullopt;
    }
}

}  // namespace

Session::Session(Match& match, const OpenTrack& opened, Console& console, PlaySettings settings)
    : match_(match),
      opened_(opened),
      console_(console),
      settings_(std::move(settings)),
      advisor_(match, settings_.limits, settings_.think_seconds),
      screen_(console, match, opened.title(), is_at_terminal(console)),
      input_(screen_.is_page(), advisor_.stop()),
      keeper_(match, opened, settings_.save_path, input_.is_typed()) {}

Exit Session::run(const std::string& opening_news) {
    std::optional<Limit> limit;
    try {
        screen_.tell("Rules: " + to_string(opened_.track.rules) + '.');
        screen_.tell(opening_news);
        take_turns();
    } catch (const LimitReached& reached) {
        log::end_progress();
        if (reached.limit() != Limit::stopped) limit = reached.limit();
    } catch (...) {
        keeper_.save_if_due();
        throw;
    }
    keeper_.save_if_due();
    if (match_.is_over()) screen_.show({}, "");
    screen_.leave();
    if (limit) console_.print("The engine cannot play. " + advisor_.search().explain(*limit));
    if (!screen_.is_page() || !match_.is_over()) {
        console_.print(console_.styled(outcome(match_), Tint::bold) + '\n');
    }
    console_.print(keeper_.parting_words());
    json::Value report = match_.result();
    report.set("unproved_moves", unproved_moves_).set("saved", keeper_.saved_path());
    if (limit) report.set("status", "limit").set("limit", to_string(*limit));
    console_.report(opened_.described(std::move(report)));
    return limit ? Exit::limit : Exit::done;
}

void Session::take_turns() {
    while (!has_left_ && !advisor_.stop().stop_requested()) {
        const int seat = match_.seat();
        if (match_.is_over()) {
            if (!offers_undo()) return;
        } else if (!match_.has_begun() && match_.has_fixed_start(seat)) {
            pick(match_.free_starts(seat).front(), "");
        } else if (match_.has_begun() && match_.cars() == 2 &&
                   is_stuck(match_.referee(), match_.position())) {
            move(std::nullopt, "");
        } else if (!match_.is_human(seat)) {
            engine_turn();
        } else if (match_.has_begun()) {
            human_turn();
        } else {
            human_pick();
        }
    }
}

void Session::engine_turn() {
    if (screen_.is_page()) {
        screen_.show({}, who(match_, match_.seat()) + " is thinking. ");
        if (!match_.has_human_on_track()) std::this_thread::sleep_for(pause_between_engines);
    }
    // An answer that Ctrl-C cut short is not played.
    if (!match_.has_begun()) {
        const EngineStart picked = advisor_.start();
        if (!advisor_.stop().stop_requested()) pick(picked.start, remark_on(picked.assessment));
        return;
    }
    EngineMove chosen = advisor_.move();
    if (advisor_.stop().stop_requested()) return;
    if (!chosen.acceleration) {
        // Alone, a stuck car's game ends with its crash.
        const Hint targets = look_at_moves(match_.referee(), match_.position());
        const auto* crash =
            std::ranges::find(targets.options, Prospect::crash, &MoveHint::prospect);
        if (crash != targets.options.end()) chosen.acceleration = crash->acceleration;
    }
    move(chosen.acceleration, remark_on(chosen.assessment));
}

void Session::human_pick() {
    if (settings_.always_hint && !has_start_hint_) give_hint();
    const std::vector<State> starts = match_.free_starts(match_.seat());
    const bool by_key = screen_.is_page() && starts.size() <= 9;
    screen_.show({}, fmt::format("{}, pick a start: {} ", who(match_, match_.seat()),
                                 by_key ? "press its number." : "its number or x,y, then Enter."));
    const auto word = by_key ? input_.key() : input_.word();
    has_left_ = !word;
    if (!word || obey(*word)) return;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (*word != std::to_string(i + 1) && as_node(*word) != starts[i].at) continue;
        pick(starts[i], "");
        return;
    }
    refuse(fmt::format("{} is no free start; give a number from 1 to {}, or a node such as {}",
                       in_quotes(*word), starts.size(), to_string(starts.front().at)));
}

void Session::human_turn() {
    if (input_.is_typed() && keeper_.has_file()) save_or_tell();
    if (settings_.always_hint && !hint_) give_hint();
    const Referee& referee = match_.referee();
    const Position position = match_.position();
    const int seat = position.to_move;
    const Hint targets = hint_.value_or(look_at_moves(referee, position));
    screen_.show(targets,
                 fmt::format("{}, move {}: {}. ", who(match_, seat), match_.moves_of(seat) + 1,
                             in_words(referee.course(), position.mover())));
    const auto word = input_.key();
    has_left_ = !word;
    if (!word || obey(*word)) return;
    const auto acceleration = acceleration_for(*word);
    if (!acceleration) return;
    const Ply ply{seat, 0, position, acceleration, take_turn(referee, position, *acceleration)};
    if (ply.is_illegal()) {
        refuse(fmt::format("{} is illegal: the car {}", in_quotes(*word),
                           describe_fault(referee, ply)));
    } else if (confirms(ply, targets)) {
        move(acceleration, "");
    }
}

std::optional<Vec> Session::acceleration_for(const std::string& word) {
    const State& car = match_.position().mover();
    if (const auto node = as_node(word)) return *node - car.at - car.velocity;
    const std::size_t index = std::min(move_digits.find(word[0]), move_letters.find(word[0]));
    if (index == std::string_view::npos || (word.size() > 1 && !is_number(word))) {
        refuse(fmt::format("{} is no move; give a key from 1 to 9, a target x,y, or h, u, s or q",
                           in_quotes(word)));
        return std::nullopt;
    }
    if (word.size() > 1) input_.put_back(word.substr(1));
    return all_accelerations[index];
}

bool Session::confirms(const Ply& ply, const Hint& targets) {
    const Referee& referee = match_.referee();
    if (ply.turn.survives() || !input_.is_typed() || is_stuck(referee, ply.before)) return true;
    input_.drop_line();
    screen_.show(targets, fmt::format("The car {} and is out. Really? (y/n) ",
                                      describe_fault(referee, ply)));
    const auto answer = input_.key();
    has_left_ = !answer;
    return answer && is_yes(*answer);
}

// True if the game goes on.
bool Session::offers_undo() {
    if (!screen_.is_page()) return false;
    screen_.tell(console_.styled(outcome(match_), Tint::bold));
    if (std::ranges::count(match_.players(), Player{}) == 0) return false;
    while (match_.is_over() && !has_left_) {
        if (keeper_.has_file()) save_or_tell();
        screen_.show({}, "The game is over. u: undo, s: save, q: quit. ");
        const auto word = input_.key();
        has_left_ = !word;
        if (word && word != "h") obey(*word);
    }
    return !has_left_;
}

bool Session::obey(const std::string& word) {
    const auto is = [&](std::string_view name) {
        return word == name || word == name.substr(0, 1);
    };
    if (word == "?" || word == "help") {
        screen_.tell(
            "Key 5 (or f) repeats the last move; the keys around it aim one square beside.");
        screen_.tell("On the track, a digit is that key's target. x: a crash, !: doomed, *: best.");
        screen_.tell("A and B are the cars, o and + their stops so far, X a car that is out.");
    } else if (is("hint")) {
        give_hint();
    } else if (is("undo")) {
        hint_.reset();
        has_start_hint_ = false;
        screen_.tell(match_.undo() ? "Taken back." : "There is nothing to take back.");
    } else if (is("save")) {
        if (!match_.has_begun())
            screen_.tell("There is no game to save until the cars have starts.");
        if (match_.has_begun() && save_or_tell()) {
            screen_.tell(fmt::format("Saved as {}.", printable(*keeper_.saved_path())));
        }
    } else if (is("quit")) {
        has_left_ = may_leave();
    } else {
        return word.empty();
    }
    return true;
}

// A person whose game cannot be saved hears of it while it can still be helped.
bool Session::may_leave() {
    if (!input_.is_typed() || !keeper_.is_due() || save_or_tell()) return true;
    screen_.show({}, "Quit, and lose the game? (y/n) ");
    const std::string answer = input_.key().value_or("y");
    if (!is_yes(answer)) return false;
    keeper_.give_up();
    return true;
}

void Session::refuse(const std::string& message) {
    if (!input_.is_typed()) throw input_.fault(message);
    input_.drop_line();
    screen_.tell(message + '.');
}

void Session::give_hint() {
    const int seat = match_.seat();
    try {
        if (match_.has_begun()) {
            hint_ = advisor_.hint();
            screen_.tell("Hint: " + advice(*hint_, seat) + '.');
        } else {
            has_start_hint_ = true;
            const EngineStart best = advisor_.start();
            screen_.tell(fmt::format("Hint: start on {} ({}).", to_string(best.start.at),
                                     rating(*best.assessment, seat)));
        }
    } catch (const LimitReached& reached) {
        log::end_progress();
        settings_.always_hint = false;
        screen_.tell(fmt::format("No hint: {}.", reached.what()));
    }
}

void Session::pick(const State& start, const std::string& remark) {
    screen_.tell(
        fmt::format("{} starts on {}{}.", who(match_, match_.seat()), to_string(start.at), remark));
    match_.pick(start);
    has_start_hint_ = false;
}

void Session::move(std::optional<Vec> acceleration, const std::string& remark) {
    hint_.reset();
    const Ply& ply = match_.move(acceleration);
    const State& to = ply.turn.verdict.next;
    const std::string deed = acceleration && ply.turn.survives()
                                 ? fmt::format("goes to {}, velocity {}{}", to_string(to.at),
                                               to_string(to.velocity), remark)
                                 : describe_fault(match_.referee(), ply) + " and is out";
    screen_.tell(fmt::format("{}. {} {}.", ply.move, who(match_, ply.seat), deed));
}

std::string Session::remark_on(const std::optional<Assessment>& assessment) {
    if (!assessment) return "";
    if (assessment->proved()) return fmt::format(" ({})", rating(*assessment, match_.seat()));
    ++unproved_moves_;
    return " (unproved)";
}

bool Session::save_or_tell() {
    try {
        keeper_.save();
        return true;
    } catch (const InputError& fault) {
        if (!input_.is_typed()) throw;
        screen_.tell(printable(fault.what()));
        return false;
    }
}

}  // namespace racetrack::cli
