#include "tools/cli/play/turns.hpp"

#include <chrono>
#include <thread>

#include "tools/cli/arguments.hpp"
#include "tools/cli/board.hpp"
#include "tools/cli/play/autosave.hpp"
#include "tools/cli/play/input.hpp"
#include "tools/cli/play/screen.hpp"

namespace racetrack::cli {
namespace {

constexpr std::chrono::milliseconds pause_between_engines{120};

bool is_yes(const std::string& word) {
    return word == "y" || word == "yes";
}

class TurnLoop {
public:
    /// All three outlive this.
    TurnLoop(Engine& engine, OpenGame& game, Console& console, PlaySettings settings)
        : engine_(engine), game_(game), console_(console), settings_(std::move(settings)) {}

    /// However it ends, the game is saved first, if it has a file or a person leaves it unfinished.
    Exit run(const std::string& opening_news) {
        try {
            screen_.tell("Rules: " + to_string(game_.track->track.rules) + '.');
            screen_.tell(opening_news);
            take_turns();
        } catch (...) {
            autosave_.save_if_due();
            throw;
        }
        autosave_.save_if_due();
        for (const auto& agent : agents_) {
            if (agent) agent->dismiss();
        }

        if (match_.has_stopped()) screen_.show({}, "");
        screen_.leave();
        if (gave_up_)
            console_.print("The engine cannot play. " +
                           search_.explain_with_bound(*gave_up_->limit, gave_up_->stats));
        if (failure_)
            console_.print(fmt::format("{} {}.\n", who(game_, match_.seat()), failure_->reason));
        if (!screen_.is_page() || !match_.has_stopped())
            console_.print(console_.styled(outcome(game_), Tint::bold) + '\n');
        for (const std::string& line : standings()) console_.print(line + '\n');
        console_.print(autosave_.where_saved());

        const std::optional<std::string> saved = autosave_.saved_path();
        Json report = merged(json_of(game_), {{"unproved_moves", unproved_moves_},
                                              {"saved", saved ? Json(*saved) : Json()}});
        if (gave_up_) report.update({{"status", "limit"}, {"limit", to_string(*gave_up_->limit)}});
        if (failure_)
            report["agent_failure"] = {
                {"seat", match_.seat()}, {"status", failure_->status}, {"note", failure_->reason}};
        console_.report(std::move(report));
        return gave_up_ ? Exit::limit : Exit::done;
    }

private:
    void take_turns() {
        while (!has_left_ && !gave_up_ && !failure_ && !search_.stop.stop_requested()) {
            const int seat = match_.seat();
            if (match_.has_stopped()) {
                if (!offers_undo()) return;
            } else if (!match_.has_begun() && match_.has_fixed_start(seat) && !agents_[seat]) {
                pick(match_.free_starts(seat).front(), "");
            } else if (match_.has_begun() && match_.play_forced_turn()) {
                announce("");
            } else if (agents_[seat]) {
                agent_turn(*agents_[seat]);
            } else if (!match_.is_person(seat)) {
                engine_turn();
            } else if (match_.has_begun()) {
                human_turn();
            } else {
                human_pick();
            }
        }
    }

    /// Why a race ended as it did, as far as there is time to tell.
    std::vector<std::string> standings() {
        if (match_.cars() == 1 || !match_.has_stopped() || console_.wants_json()) return {};
        Control brief = search_;
        brief.limits.seconds = settings_.think_seconds;
        const Review review = engine_.run(ReviewRequest{game_, false}, brief).review;
        std::vector<std::string> lines;
        for (const int seat : seats_by_place(match_))
            lines.push_back(
                fmt::format("{}: {}.", who(game_, seat), result_in_words(review, seat)));
        return lines;
    }

    MoveResult ask_engine(Level level) {
        const Seating& seating = *game_.seating;
        return engine_.run(MoveRequest{game_, level, seating.seed, settings_.think_seconds,
                                       seating.blocks ? Loser::delays : Loser::drives_on},
                           search_);
    }

    void show_thinking() {
        if (!screen_.is_page()) return;
        screen_.show({}, who(game_, match_.seat()) + " is thinking. ");
        if (!match_.has_person_on_track()) std::this_thread::sleep_for(pause_between_engines);
    }

    /// An illegal answer is not played, so that the game can be resumed.
    void agent_turn(grade::Agent& agent) {
        show_thinking();
        const std::optional<Vec> node = agent.choose(search_.stop);
        failure_ = agent.failure();
        if (!node || failure_) return;
        if (!match_.has_begun()) return pick({*node}, "");
        match_.move_with_dice(*node, game_.seating->seed);
        announce("");
    }

    void engine_turn() {
        show_thinking();
        const MoveResult result = ask_engine(*find_level(game_.seating->players[match_.seat()]));
        // An answer that Ctrl-C cut short is not played.
        if (search_.stop.stop_requested()) return;
        if (!result.choice) {
            gave_up_ = static_cast<const Answer&>(result);
            return;
        }
        const std::string remark = remark_on(*result.choice);
        if (!match_.has_begun()) return pick(result.choice->to, remark);
        match_.move_with_dice(result.choice->target, game_.seating->seed);
        announce(remark);
    }

    void human_pick() {
        if (settings_.always_hint && !has_start_hint_) give_hint();
        const std::vector<State> starts = match_.free_starts(match_.seat());
        const bool by_key = screen_.is_page() && starts.size() <= 9;
        screen_.show({},
                     fmt::format("{}, pick a start: {} ", who(game_, match_.seat()),
                                 by_key ? "press its number." : "its number or x,y, then Enter."));
        const auto word = by_key ? input_.key() : input_.word();
        has_left_ = !word;
        if (!word || run_command(*word)) return;
        for (std::size_t i = 0; i < starts.size(); ++i) {
            if (*word == std::to_string(i + 1) || types::node().parse(*word) == starts[i].at)
                return pick(starts[i], "");
        }
        refuse(fmt::format("{} is no free start; give a number from 1 to {}, or a node such as {}",
                           in_quotes(*word), starts.size(), to_string(starts.front().at)));
    }

    void human_turn() {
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
        if (!word || run_command(*word)) return;
        const auto target = target_for(*word);
        if (!target) return;
        const Ply ply = match_.try_move(*target);
        if (ply.is_illegal()) {
            refuse(fmt::format("{} is illegal: the car {}", in_quotes(*word), fault_of(ply)));
        } else if (confirms(ply, targets)) {
            match_.move_with_dice(*target, game_.seating->seed);
            announce("");
        }
    }

    std::optional<Vec> target_for(const std::string& word) {
        const State& car = match_.position().mover();
        if (const auto node = types::node().parse(word)) return node;
        const std::size_t index = std::min(move_digits.find(word[0]), move_letters.find(word[0]));
        const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
        if (index == std::string_view::npos || (word.size() > 1 && !is_number)) {
            refuse(
                fmt::format("{} is no move; give a key from 1 to 9, a target x,y, or h, u, s or q",
                            in_quotes(word)));
            return std::nullopt;
        }
        if (word.size() > 1) input_.put_back(word.substr(1));
        return car.at + car.velocity + all_accelerations[index];
    }

    bool confirms(const Ply& ply, const Hint& targets) {
        const auto is_clear = [](const MoveHint& option) {
            return option.prospect <= Prospect::dooms;
        };
        if (!incident_of(match_.referee(), ply) || !input_.is_typed() ||
            std::ranges::none_of(targets.options, is_clear))
            return true;
        input_.drop_line();
        screen_.show(targets, fmt::format("The car {}. Really? (y/n) ", mishap_of(ply)));
        const auto answer = input_.key();
        has_left_ = !answer;
        return answer && is_yes(*answer);
    }

    /// True if the game goes on.
    bool offers_undo() {
        if (!screen_.is_page()) return false;
        screen_.tell(console_.styled(outcome(game_), Tint::bold));
        for (const std::string& line : standings()) screen_.tell(line);
        if (std::ranges::count(game_.seating->players, human) == 0) return false;
        while (match_.has_stopped() && !has_left_) {
            if (autosave_.has_file()) save_or_tell();
            screen_.show({}, "The game is over. u: undo, s: save, q: quit. ");
            const auto word = input_.key();
            has_left_ = !word;
            if (word && word != "h") run_command(*word);
        }
        return !has_left_;
    }

    /// False if `word` is no command.
    bool run_command(const std::string& word) {
        const auto is = [&](std::string_view name) {
            return word == name || word == name.substr(0, 1);
        };
        if (word == "?" || word == "help") {
            screen_.tell(
                "Key 5 (or f) repeats the last move; the keys around it aim one square beside.");
            screen_.tell(
                "On the track, a digit is that key's target. x: a crash, !: doomed, *: best, ?: "
                "advised.");
            screen_.tell(
                "A, B, ... are the cars, o, +, ... their stops so far, X a car that is out.");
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

    /// A person whose game cannot be saved hears of it while it can still be helped.
    bool may_leave() {
        if (!input_.is_typed() || !autosave_.is_due() || save_or_tell()) return true;
        screen_.show({}, "Quit, and lose the game? (y/n) ");
        const std::string answer = input_.key().value_or("y");
        if (!is_yes(answer)) return false;
        autosave_.give_up();
        return true;
    }

    /// Tells a person, who can try again; else throws.
    void refuse(const std::string& message) {
        if (!input_.is_typed()) throw input_.fault(message);
        input_.drop_line();
        screen_.tell(message + '.');
    }

    void give_hint() {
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
                return screen_.tell(
                    fmt::format("Hint: start on {} ({}).", to_string(best->to.at),
                                best->assessment ? rating(*best->assessment, seat) : "unproved"));
            }
            limit = result.limit;
        }
        settings_.always_hint = false;
        screen_.tell(fmt::format("No hint: {}.", LimitReached(*limit).what()));
    }

    void pick(const State& start, const std::string& remark) {
        screen_.tell(fmt::format("{} starts on {}{}.", who(game_, match_.seat()),
                                 to_string(start.at), remark));
        match_.pick(start.at);
        has_start_hint_ = false;
    }

    std::string fault_of(const Ply& ply) const {
        return in_words(*incident_of(match_.referee(), ply), match_.referee());
    }

    std::string mishap_of(const Ply& ply) const {
        if (match_.referee().rules().crash == Crash::restart) {
            const std::optional<Vec>& start = ply.turn.luck.restart;
            return fault_of(ply) + " and starts again" + (start ? " on " + to_string(*start) : "");
        }
        if (!ply.acceleration || !ply.turn.survives()) return fault_of(ply) + " and is out";
        const int missed = ply.turn.verdict.next.wait;
        return fault_of(ply) +
               (missed > 0 ? " and misses " + counted(missed, "turn") : " and stops");
    }

    /// Tells of the last ply.
    void announce(const std::string& remark) {
        hint_.reset();
        const Ply& ply = match_.plies().back();
        const State& to = ply.turn.verdict.next;
        std::string action = fmt::format("goes to {}, velocity {}{}", to_string(to.at),
                                         to_string(to.velocity), remark);
        if (ply.is_missed()) action = "misses its turn";
        if (incident_of(match_.referee(), ply)) action = mishap_of(ply);
        if (ply.turn.luck.target) {
            action =
                fmt::format("aims at {}, but {} and {}", to_string(ply.turn.target),
                            match_.referee().rules().slip > 0 ? "slips" : "is blown aside", action);
        }
        if (ply.finishes() && !match_.is_over()) action += ", and is home";
        screen_.tell(fmt::format("{}. {} {}.", ply.move, who(game_, ply.seat), action));
    }

    std::string remark_on(const Choice& choice) {
        const int seat = match_.seat();
        const std::optional<Assessment>& race = choice.assessment;
        if (find_level(game_.seating->players[seat]) != Level::perfect ||
            match_.referee().rules().needs_dice())
            return "";
        unproved_moves_ += race && race->proved() ? 0 : 1;
        if (race && match_.has_finisher()) return "";
        std::string remark = race && race->winner_proved() ? rating(*race, seat) : "unproved";
        if (choice.sacrifice > 0) {
            remark += fmt::format(
                "; it gives up {} {}",
                choice.sacrifice == doomed ? "its own finish" : counted(choice.sacrifice, "move"),
                race && race->value.winner != seat ? "to block" : "for its position");
        }
        return " (" + remark + ')';
    }

    /// False if it fails, which a person is told and anyone else is thrown.
    bool save_or_tell() {
        try {
            autosave_.save();
            return true;
        } catch (const InputError& fault) {
            if (!input_.is_typed()) throw;
            screen_.tell(printable(fault.what()));
            return false;
        }
    }

    Engine& engine_;
    OpenGame& game_;
    Match& match_ = game_.match;
    Console& console_;
    PlaySettings settings_;
    std::vector<std::unique_ptr<grade::Agent>> agents_ = seat_agents(settings_.agents, game_);
    /// Of the agent whose turn it is.
    std::optional<grade::Failure> failure_;
    Search search_{settings_.limits};
    Screen screen_{console_, game_};
    Keyboard input_{screen_.is_page(), search_.stop};
    std::optional<Hint> hint_;
    Autosave autosave_{game_, settings_.save_path, input_.is_typed()};
    /// Of an engine that met a limit.
    std::optional<Answer> gave_up_;
    bool has_start_hint_ = false;
    int unproved_moves_ = 0;
    bool has_left_ = false;
};

}  // namespace

Exit play_turns(Engine& engine, OpenGame& game, Console& console, const PlaySettings& settings,
                const std::string& opening_news) {
    return TurnLoop(engine, game, console, settings).run(opening_news);
}

}  // namespace racetrack::cli
