#include "tools/cli/play/session.hpp"

#include <unistd.h>

#include <chrono>
#include <thread>

#include "tools/cli/log.hpp"

namespace racetrack::cli {
namespace {

constexpr std::chrono::milliseconds pause_between_engines{120};

bool is_at_terminal(const Console& console) {
    return isatty(STDIN_FILENO) != 0 && console.terminal().interactive && !console.wants_json();
}

std::string fault_of(const Referee& referee, const Ply& ply) {
    return in_words(*incident_of(referee, ply), referee);
}

bool is_yes(const std::string& word) {
    return word == "y" || word == "yes";
}

bool is_number(const std::string& word) {
    return !word.empty() && word.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

Session::Session(Engine& engine, OpenGame& game, Console& console, PlaySettings settings)
    : engine_(engine),
      game_(game),
      match_(game.match),
      console_(console),
      settings_(std::move(settings)),
      search_(settings_.limits),
      screen_(console, game, is_at_terminal(console)),
      input_(screen_.is_page(), search_.stop),
      autosave_(game, settings_.save.path, input_.is_typed()) {}

Exit Session::run(const std::string& opening_news) {
    try {
        screen_.tell("Rules: " + to_string(game_.track->track.rules) + '.');
        screen_.tell(opening_news);
        take_turns();
    } catch (...) {
        autosave_.save_if_due();
        throw;
    }
    autosave_.save_if_due();

    if (match_.has_stopped()) screen_.show({}, "");
    screen_.leave();
    if (gave_up_)
        console_.print("The engine cannot play. " +
                       search_.explain_with_bound(*gave_up_->limit, gave_up_->stats));
    if (!screen_.is_page() || !match_.has_stopped())
        console_.print(console_.styled(outcome(game_), Tint::bold) + '\n');
    console_.print(autosave_.parting_words());

    const std::optional<std::string> saved = autosave_.saved_path();
    Json report = merged(json_of(game_), {{"unproved_moves", unproved_moves_},
                                          {"saved", saved ? Json(*saved) : Json()}});
    if (gave_up_) report.update({{"status", "limit"}, {"limit", to_string(*gave_up_->limit)}});
    console_.report(std::move(report));
    return gave_up_ ? Exit::limit : Exit::done;
}

void Session::take_turns() {
    while (!has_left_ && !gave_up_ && !search_.stop.stop_requested()) {
        const int seat = match_.seat();
        if (match_.has_stopped()) {
            if (!offers_undo()) return;
        } else if (!match_.has_begun() && match_.has_fixed_start(seat)) {
            pick(match_.free_starts(seat).front(), "");
        } else if (match_.has_begun() && match_.retire_if_stuck()) {
            announce("");
        } else if (!match_.is_person(seat)) {
            engine_turn();
        } else if (match_.has_begun()) {
            human_turn();
        } else {
            human_pick();
        }
    }
}

MoveResult Session::ask_engine(Level level) {
    return engine_.run(MoveRequest{game_, level, game_.seating->seed, settings_.think_seconds},
                       search_);
}

void Session::engine_turn() {
    if (screen_.is_page()) {
        screen_.show({}, who(game_, match_.seat()) + " is thinking. ");
        if (!match_.has_person_on_track()) std::this_thread::sleep_for(pause_between_engines);
    }
    const MoveResult result = ask_engine(*find_level(game_.seating->players[match_.seat()]));
    // An answer that Ctrl-C cut short is not played.
    if (search_.stop.stop_requested()) return;
    if (!result.choice) {
        gave_up_ = static_cast<const Answer&>(result);
        return;
    }
    const std::string remark = remark_on(result.choice->assessment);
    if (!match_.has_begun()) return pick(result.choice->to, remark);
    match_.move(result.choice->to.at);
    announce(remark);
}

void Session::human_pick() {
    if (settings_.always_hint && !has_start_hint_) give_hint();
    const std::vector<State> starts = match_.free_starts(match_.seat());
    const bool by_key = screen_.is_page() && starts.size() <= 9;
    screen_.show({}, fmt::format("{}, pick a start: {} ", who(game_, match_.seat()),
                                 by_key ? "press its number." : "its number or x,y, then Enter."));
    const auto word = by_key ? input_.key() : input_.word();
    has_left_ = !word;
    if (!word || obey(*word)) return;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (*word != std::to_string(i + 1) && types::node().parse(*word) != starts[i].at) continue;
        pick(starts[i], "");
        return;
    }
    refuse(fmt::format("{} is no free start; give a number from 1 to {}, or a node such as {}",
                       in_quotes(*word), starts.size(), to_string(starts.front().at)));
}

void Session::human_turn() {
    if (input_.is_typed() && autosave_.has_file()) save_or_tell();
    if (settings_.always_hint && !hint_) give_hint();
    const Referee& referee = match_.referee();
    const Position position = match_.position();
    const int seat = position.to_move;
    const Hint targets = hint_.value_or(look_at_moves(referee, position));
    screen_.show(targets,
                 fmt::format("{}, move {}: {}. ", who(game_, seat), match_.moves_of(seat) + 1,
                             whereabouts(referee.course(), position.mover())));
    const auto word = input_.key();
    has_left_ = !word;
    if (!word || obey(*word)) return;
    const auto target = target_for(*word);
    if (!target) return;
    const Ply ply = match_.try_move(*target);
    if (ply.is_illegal()) {
        refuse(fmt::format("{} is illegal: the car {}", in_quotes(*word), fault_of(referee, ply)));
    } else if (confirms(ply, targets)) {
        match_.move(*target);
        announce("");
    }
}

std::optional<Vec> Session::target_for(const std::string& word) {
    const State& car = match_.position().mover();
    if (const auto node = types::node().parse(word)) return node;
    const std::size_t index = std::min(move_digits.find(word[0]), move_letters.find(word[0]));
    if (index == std::string_view::npos || (word.size() > 1 && !is_number(word))) {
        refuse(fmt::format("{} is no move; give a key from 1 to 9, a target x,y, or h, u, s or q",
                           in_quotes(word)));
        return std::nullopt;
    }
    if (word.size() > 1) input_.put_back(word.substr(1));
    return car.at + car.velocity + all_accelerations[index];
}

bool Session::confirms(const Ply& ply, const Hint& targets) {
    const Referee& referee = match_.referee();
    if (ply.turn.survives() || !input_.is_typed() || is_stuck(referee, ply.before)) return true;
    input_.drop_line();
    screen_.show(targets,
                 fmt::format("The car {} and is out. Really? (y/n) ", fault_of(referee, ply)));
    const auto answer = input_.key();
    has_left_ = !answer;
    return answer && is_yes(*answer);
}

// True if the game goes on.
bool Session::offers_undo() {
    if (!screen_.is_page()) return false;
    screen_.tell(console_.styled(outcome(game_), Tint::bold));
    if (std::ranges::count(game_.seating->players, human) == 0) return false;
    while (match_.has_stopped() && !has_left_) {
        if (autosave_.has_file()) save_or_tell();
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
        screen_.tell(match_.take_back() ? "Taken back." : "There is nothing to take back.");
    } else if (is("save")) {
        if (!match_.has_begun())
            screen_.tell("There is no game to save until the cars have starts.");
        if (match_.has_begun() && save_or_tell()) {
            screen_.tell(fmt::format("Saved as {}.", printable(*autosave_.saved_path())));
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
    if (!input_.is_typed() || !autosave_.is_due() || save_or_tell()) return true;
    screen_.show({}, "Quit, and lose the game? (y/n) ");
    const std::string answer = input_.key().value_or("y");
    if (!is_yes(answer)) return false;
    autosave_.give_up();
    return true;
}

void Session::refuse(const std::string& message) {
    if (!input_.is_typed()) throw input_.fault(message);
    input_.drop_line();
    screen_.tell(message + '.');
}

void Session::give_hint() {
    const int seat = match_.seat();
    std::optional<Limit> limit;
    if (match_.has_begun()) {
        const HintResult result =
            engine_.run(HintRequest{game_, true, settings_.think_seconds, true}, search_);
        hint_ = result.hint;
        if (hint_) return screen_.tell("Hint: " + advice(*hint_, seat) + '.');
        limit = result.limit;
    } else {
        has_start_hint_ = true;
        const MoveResult result = ask_engine(Level::perfect);
        if (const auto& best = result.choice) {
            return screen_.tell(fmt::format("Hint: start on {} ({}).", to_string(best->to.at),
                                            rating(*best->assessment, seat)));
        }
        limit = result.limit;
    }
    settings_.always_hint = false;
    screen_.tell(fmt::format("No hint: {}.", LimitReached(*limit).what()));
}

void Session::pick(const State& start, const std::string& remark) {
    screen_.tell(
        fmt::format("{} starts on {}{}.", who(game_, match_.seat()), to_string(start.at), remark));
    match_.pick(start.at);
    has_start_hint_ = false;
}

void Session::announce(const std::string& remark) {
    hint_.reset();
    const Ply& ply = match_.plies().back();
    const State& to = ply.turn.verdict.next;
    const std::string deed = ply.acceleration && ply.turn.survives()
                                 ? fmt::format("goes to {}, velocity {}{}", to_string(to.at),
                                               to_string(to.velocity), remark)
                                 : fault_of(match_.referee(), ply) + " and is out";
    screen_.tell(fmt::format("{}. {} {}.", ply.move, who(game_, ply.seat), deed));
}

std::string Session::remark_on(const std::optional<Assessment>& assessment) {
    if (!assessment) return "";
    if (assessment->proved()) return fmt::format(" ({})", rating(*assessment, match_.seat()));
    ++unproved_moves_;
    return " (unproved)";
}

bool Session::save_or_tell() {
    try {
        autosave_.save();
        return true;
    } catch (const InputError& fault) {
        if (!input_.is_typed()) throw;
        screen_.tell(printable(fault.what()));
        return false;
    }
}

}  // namespace racetrack::cli
