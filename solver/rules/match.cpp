#include "solver/rules/match.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "solver/rules/chance.hpp"

namespace racetrack {

std::string_view to_string(Fault fault) {
    constexpr std::array words{
        "none",         "wall",     "wrong-way",  "collision", "stuck",   "start", "start-taken",
        "acceleration", "steering", "standstill", "max-speed", "penalty", "luck"};
    return words[static_cast<std::size_t>(fault)];
}

std::string_view to_string(GameStatus status) {
    constexpr std::array words{"finished", "crashed", "illegal", "unfinished", "draw"};
    return words[static_cast<std::size_t>(status)];
}

std::optional<Incident> incident_of(const Referee& referee, const Ply& ply) {
    Fault fault = ply.turn.collides ? Fault::collision : ply.turn.verdict.fault;
    if (!ply.acceleration) fault = Fault::stuck;
    if (fault == Fault::none) return std::nullopt;
    if (fault == Fault::steering && king_length(*ply.acceleration) > 1) fault = Fault::acceleration;
    const State& from = ply.before.mover();
    const Vec aim =
        ply.is_illegal() ? ply.turn.target : ply.turn.luck.target.value_or(ply.turn.target);
    const State to = ply.acceleration ? State{aim, aim - from.at} : from;
    const bool is_on_the_way = fault == Fault::wall || fault == Fault::wrong_way;
    const Point at = is_on_the_way ? referee.point_of_crash(from.at, to.velocity) : to_point(to.at);
    return Incident{fault, ply.seat, ply.move, at, from.velocity, to.velocity};
}

Match::Match(const Referee& referee, std::vector<Entrant> entrants, bool races_on)
    : referee_(&referee), entrants_(std::move(entrants)), races_on_(races_on && cars() == 2) {}

Match Match::from_position(const Referee& referee, const std::vector<State>& cars) {
    Match match(referee, std::vector<Entrant>(cars.size()));
    match.starts_ = cars;
    match.position_.cars.assign(cars.begin(), cars.end());
    return match;
}

int Match::moves_of(int seat) const {
    for (const Ply& ply : std::views::reverse(plies_)) {
        if (ply.seat == seat && ply.acceleration && !ply.is_illegal()) return ply.move;
    }
    return 0;
}

Path Match::path(int seat) const {
    if (seat >= std::ssize(starts_)) return {};
    Path path{starts_[seat]};
    for (const Ply& ply : plies_) {
        if (ply.seat == seat && ply.acceleration) path.push_back(ply.turn.verdict.next);
    }
    return path;
}

Game Match::game() const {
    Game game{std::vector<std::vector<Vec>>(cars()), races_on_};
    for (int seat = 0; const State& start : starts_) game.cars[seat++].push_back(start.at);
    if (std::ranges::count(entrants_, Livery{}, &Entrant::livery) < cars())
        std::ranges::transform(entrants_, std::back_inserter(game.liveries), &Entrant::livery);
    for (const Ply& ply : plies_) {
        if (ply.acceleration) game.cars[ply.seat].push_back(ply.turn.target);
        if (ply.turn.luck != Luck{}) game.luck[ply.move] = ply.turn.luck;
    }
    return game;
}

std::vector<State> Match::free_starts(int seat) const {
    std::vector<State> starts(referee_->starts().begin(), referee_->starts().end());
    std::erase_if(starts, [&](const State& start) {
        if (const auto& own = entrants_[seat].start) return start.at != *own;
        return std::ranges::count(entrants_, start.at, &Entrant::start) > 0 ||
               std::ranges::count(starts_, start.at, &State::at) > 0;
    });
    return starts;
}

bool Match::has_fixed_start(int seat) const {
    return entrants_[seat].start || referee_->starts().size() == 1;
}

void Match::pick(Vec node) {
    const std::vector<State> free = free_starts(seat());
    const auto start = std::ranges::find(free, node, &State::at);
    if (start == free.end() && !bad_start_) {
        const bool is_taken = std::ranges::count(starts_, node, &State::at) > 0;
        bad_start_ = {is_taken ? Fault::start_taken : Fault::start, seat(), 0, to_point(node)};
    }
    starts_.push_back(start == free.end() ? State{node} : *start);
    if (has_begun() && !bad_start_) position_.cars.assign(starts_.begin(), starts_.end());
}

Ply Match::try_move(Vec target, const Luck& luck) const {
    const State& car = position_.mover();
    const Vec acceleration = target - car.at - car.velocity;
    return {seat(), moves_of(seat()) + 1, position_, acceleration,
            take_turn(*referee_, position_, acceleration, luck)};
}

const Ply& Match::move(Vec target, const Luck& luck) {
    return record(try_move(target, luck));
}

const Ply& Match::move_with_dice(Vec target, std::uint64_t seed) {
    Ply chosen = try_move(target);
    if (cars() > 1 || !referee_->rules().needs_dice() || chosen.is_illegal())
        return record(std::move(chosen));
    std::seed_seq words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
                        static_cast<std::uint32_t>(chosen.move)};
    Dice dice(words);
    return move(target, roll(*referee_, position_.mover(), *chosen.acceleration, dice));
}

bool Match::play_forced_turn() {
    if (const State& car = position_.mover(); car.wait > 0) {
        move(car.at);
        return true;
    }
    if (cars() == 1 || !is_stuck(*referee_, position_)) return false;
    record({seat(), moves_of(seat()) + 1, position_, std::nullopt, {.after = retire(position_)}});
    return true;
}

const Ply& Match::record(Ply ply) {
    heed_limits();
    position_ = ply.turn.after;
    return plies_.emplace_back(std::move(ply));
}

const Ply& Match::move_as_listed(Vec node) {
    const State car = position_.mover();
    // Where the car cannot halt, its own node can only mean a crash.
    if (node != car.at || !referee_->crashes_stop() || !try_move(node).is_illegal())
        return move(node);
    const auto crash = referee_->acceleration_between(car, referee_->stopped(car.at, car.stage));
    return move(crash ? car.at + car.velocity + *crash : node);
}

std::vector<int> Match::replay(const Game& game) {
    std::vector<int> left;
    left.reserve(game.cars.size());
    for (const std::vector<Vec>& nodes : game.cars) left.push_back(static_cast<int>(nodes.size()));
    plies_.reserve(std::reduce(left.begin(), left.end()));
    const auto next = [&] { return game.cars[seat()].end()[-left[seat()]]; };
    const auto take = [&] { return game.cars[seat()].end()[-left[seat()]--]; };
    const bool restarts = cars() == 1 && referee_->rules().crash == Crash::restart;
    while (!has_begun() && left[seat()] > 0) pick(take());
    while (has_begun() && !is_over()) {
        const State& car = position_.mover();
        if (left[seat()] > 0 && (car.wait == 0 || next() == car.at)) {
            const Vec node = take();
            const auto luck = game.luck.find(moves_of(seat()) + 1);
            if (luck != game.luck.end()) {
                move(node, luck->second);
            } else if (restarts && left[0] > 0 &&
                       !try_move(node, {.restart = next()}).is_illegal()) {
                move(node, {.restart = take()});
            } else {
                move_as_listed(node);
            }
        } else if (!play_forced_turn()) {
            break;
        }
    }
    return left;
}

const Ply* Match::last_ply_of(int seat) const {
    const auto last = std::ranges::find(plies_.rbegin(), plies_.rend(), seat, &Ply::seat);
    return last == plies_.rend() ? nullptr : &*last;
}

const Ply* Match::last_move_of_a_person() const {
    for (const Ply& ply : std::views::reverse(plies_)) {
        if (ply.acceleration && !ply.is_missed() && is_person(ply.seat)) return &ply;
    }
    return nullptr;
}

std::optional<int> Match::last_pick_of_a_person() const {
    for (int seat = static_cast<int>(starts_.size()); seat-- > 0;) {
        if (is_person(seat) && !has_fixed_start(seat)) return seat;
    }
    return std::nullopt;
}

bool Match::can_take_back() const {
    return last_move_of_a_person() != nullptr || last_pick_of_a_person();
}

bool Match::take_back() {
    if (const Ply* last = last_move_of_a_person()) {
        position_ = last->before;
        plies_.resize(last - plies_.data());
        return true;
    }
    const std::optional<int> picker = last_pick_of_a_person();
    if (!picker) return false;
    plies_.clear();
    starts_.resize(*picker);
    position_ = {};
    if (bad_start_ && bad_start_->seat >= seat()) bad_start_.reset();
    return true;
}

bool Match::is_over() const {
    if (illegality()) return true;
    return has_begun() && (races_on_ || cars() > 2 ? position_.is_empty() : position_.is_decided());
}

bool Match::is_repeated() const {
    // With dice, the same position need not lead to the same again, unless every move slips.
    if (const Rules& rules = referee_->rules(); cars() == 1 && rules.needs_dice() && rules.slip < 1)
        return false;
    return !is_over() && std::ranges::count(plies_, position_, &Ply::before) >= 2;
}

bool Match::has_person_on_track() const {
    for (int seat = 0; seat < cars(); ++seat) {
        if (is_person(seat) && position_.car(seat)) return true;
    }
    return false;
}

GameStatus Match::status() const {
    if (illegality()) return GameStatus::illegal;
    if (cars() == 1) return status_of(0);
    if (!is_over() && !is_repeated()) return GameStatus::unfinished;
    return winner() || (cars() > 2 && has_finisher()) ? GameStatus::finished : GameStatus::draw;
}

GameStatus Match::status_of(int seat) const {
    if (const auto illegal = illegality(); illegal && illegal->seat == seat)
        return GameStatus::illegal;
    if (incident(seat)) return GameStatus::crashed;
    return place(seat) ? GameStatus::finished : GameStatus::unfinished;
}

std::optional<int> Match::place(int seat) const {
    const Ply* own = last_ply_of(seat);
    if (own == nullptr || !own->finishes()) return std::nullopt;
    int place = 1;
    for (int other = 0; other < cars(); ++other) {
        const Ply* last = last_ply_of(other);
        if (last == nullptr || !last->finishes()) continue;
        if (referee_->rules().turns == Turns::equal ? last->move < own->move : last < own) ++place;
    }
    return place;
}

std::optional<Incident> Match::incident(int seat) const {
    if (bad_start_ && bad_start_->seat == seat) return bad_start_;
    const Ply* last = last_ply_of(seat);
    if (last == nullptr || (last->acceleration && last->turn.survives())) return std::nullopt;
    return incident_of(*referee_, *last);
}

std::vector<Incident> Match::crashes(int seat) const {
    std::vector<Incident> crashes;
    for (const Ply& ply : plies_) {
        if (ply.seat == seat && ply.turn.verdict.outcome == Outcome::stop)
            crashes.push_back(*incident_of(*referee_, ply));
    }
    return crashes;
}

std::optional<Incident> Match::illegality() const {
    if (plies_.empty() || !plies_.back().is_illegal()) return bad_start_;
    return incident_of(*referee_, plies_.back());
}

std::vector<Entrant> entrants_of(const Game& game) {
    std::vector<Entrant> entrants(game.cars.size());
    for (std::size_t seat = 0; seat < game.liveries.size(); ++seat)
        entrants[seat].livery = game.liveries[seat];
    return entrants;
}

Match replay(const Referee& referee, const Game& game) {
    Match match(referee, entrants_of(game), game.races_on);
    match.replay(game);
    return match;
}

Game game_of(const Referee& referee, std::span<const Path> paths) {
    Game game;
    for (const Path& path : paths) {
        std::vector<Vec>& nodes = game.cars.emplace_back();
        for (const State* from = nullptr; const State& to : path) {
            const auto change =
                from != nullptr ? referee.acceleration_between(*from, to) : std::nullopt;
            nodes.push_back(change ? from->at + from->velocity + *change : to.at);
            from = &to;
        }
    }
    return game;
}

}  // namespace racetrack
