#include "solver/policy/road_sweeper.hpp"

#include <algorithm>
#include <bit>

namespace racetrack::policy {
namespace {

/// A plane's costs are less that of a crash, and this much more. So a blank cell is a crash.
constexpr double blank = 1;
constexpr double forbidden = 1e300;
constexpr std::uint64_t tag_bits = 15;

/// The lowest bits of a cost name its cell among its neighbours. So the least of nine, which takes
/// no branch to find, also says which it is.
double tagged(double cost, std::uint32_t cell) {
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(cost) & ~tag_bits) |
                                 (cell & tag_bits));
}

}  // namespace

/// One sweep's work, on one site at a time.
struct RoadSweeper::Backups {
    Backups(RoadSweeper& sweeper, double step_cost, bool lowers_only)
        : owner(sweeper), step(step_cost), only_lowers(lowers_only) {
        for (const Vec neighbour : all_accelerations) {
            const std::ptrdiff_t offset = neighbour.y * stride + neighbour.x;
            offset_of_tag[offset & tag_bits] = offset;
        }
    }

    double cost_of(const Sites::Car& car) const { return car.cost + car.risk * restart; }

    template <bool Diagonal>
    Worth least_around(const Plane& plane, std::uint32_t cell) const {
        const double* middle = &plane.costs[cell];
        const auto of_row = [](const double* row) {
            return std::min(std::min(row[-1], row[1]), row[0]);
        };
        const double others = Diagonal ? std::min(of_row(middle - stride), of_row(middle + stride))
                                       : std::min(middle[-stride], middle[stride]);
        const double least = std::min(of_row(middle), others);
        return {
            least,
            plane.risks[cell +
                        offset_of_tag[(std::bit_cast<std::uint64_t>(least) - cell) & tag_bits]]};
    }

    /// `worth` is as in a plane, and without the move itself.
    void store(Sites::Car& car, Worth worth) {
        const double before = cost_of(car);
        const double cost = std::min(worth.cost + shift + step, most);
        if (only_lowers && cost >= before - rounding) return;
        change.add(before, cost);
        car.risk = static_cast<float>(worth.risk);
        car.cost = cost - car.risk * restart;
    }

    void put(const Sites::Car& car) {
        driven.costs[car.cell] = tagged(cost_of(car) - shift, car.cell);
        driven.risks[car.cell] = car.risk;
    }

    template <bool Diagonal>
    void slip_at_rest(Sites::Car& car, bool stays_itself) {
        const Worth stay{driven.costs[at_rest], driven.risks[at_rest]};
        if (stays_itself || !rules.standstill) driven.costs[at_rest] = forbidden;
        const Worth best = least_around<Diagonal>(driven, at_rest);
        if (!stays_itself) return store(car, mixed(best, stay));
        // It tries until the wheels grip.
        store(car, {chance < 1 ? best.cost + step * chance / (1 - chance) : forbidden, best.risk});
        if (rules.standstill) put(car);
    }

    Worth mixed(Worth chosen, Worth other) const {
        return {chosen.cost + chance * (other.cost - chosen.cost),
                chosen.risk + chance * (other.risk - chosen.risk)};
    }

    template <bool Diagonal>
    void slip(std::span<Sites::Car> cars, std::span<const Sites::Index> moves) {
        if (cars.front().cell == at_rest) {
            const auto itself = static_cast<Sites::Index>(cars.data() - all_cars);
            slip_at_rest<Diagonal>(cars.front(), std::ranges::find(moves, itself) != moves.end());
            cars = cars.subspan(1);
        }
        if (!rules.standstill) driven.costs[at_rest] = forbidden;
        for (Sites::Car& car : cars)
            store(car, mixed(least_around<Diagonal>(driven, car.cell),
                             {driven.costs[car.cell], driven.risks[car.cell]}));
    }

    void weigh_gusts(std::uint32_t cell) {
        std::array<std::ptrdiff_t, 3> columns{-1, 0, 1};
        std::array<std::ptrdiff_t, 3> rows{-stride, 0, stride};
        if (rules.max_speed) {
            // A gust is cut where it would go past the cap.
            for (std::ptrdiff_t* side : {&columns[0], &columns[2], &rows[0], &rows[2]}) {
                if (driven.costs[cell + *side] == forbidden) *side = 0;
            }
        }
        const Worth own{driven.costs[cell], driven.risks[cell]};
        Worth sum{-own.cost, -own.risk};
        for (const std::ptrdiff_t row : rows) {
            for (const std::ptrdiff_t column : columns)
                sum = {sum.cost + driven.costs[cell + row + column],
                       sum.risk + driven.risks[cell + row + column]};
        }
        const Worth worth = mixed(own, {sum.cost / 8, sum.risk / 8});
        owner.chosen_.costs[cell] = tagged(worth.cost, cell);
        owner.chosen_.risks[cell] = static_cast<float>(worth.risk);
    }

    template <bool Diagonal>
    void blow(std::span<Sites::Car> cars, Sites::Index site) {
        for (Sites::Car& car : cars) {
            for (const Vec neighbour : all_accelerations) {
                const auto cell =
                    static_cast<std::uint32_t>(car.cell + neighbour.y * stride + neighbour.x);
                if (std::exchange(owner.chosen_at_[cell], site) != site &&
                    owner.chosen_.costs[cell] != forbidden)
                    weigh_gusts(cell);
            }
            store(car, least_around<Diagonal>(owner.chosen_, car.cell));
        }
    }

    template <bool Diagonal, bool Wind>
    void back_up(Sites::Index site) {
        const std::span<Sites::Car> cars = owner.sites_.cars_at(site);
        const std::span<const Sites::Index> moves = owner.sites_.moves_at(site);
        // Where a crash can stop a car, the first is the one at rest.
        const double after_a_crash = rules.crash == Crash::stop ? cars.front().cost : restart;
        shift = (rules.crash == Crash::out ? 1 : rules.penalty + after_a_crash) - blank;
        touched.resize(std::max(touched.size(), moves.size()));
        for (std::uint32_t* cell = touched.data(); const Sites::Index move : moves) {
            put(all_cars[move]);
            *cell++ = all_cars[move].cell;
        }
        Wind ? blow<Diagonal>(cars, site) : slip<Diagonal>(cars, moves);
        for (const std::uint32_t cell : std::span(touched).first(moves.size())) {
            driven.costs[cell] = tagged(blank, cell);
            driven.risks[cell] = 1;
        }
    }

    RoadSweeper& owner;
    const double step;
    const bool only_lowers;
    const Rules rules = owner.problem_.rules;
    const double chance = rules.slip + rules.wind;
    const double restart = owner.restart_;
    const double most = rules.crash == Crash::out ? 1 : never;
    const std::ptrdiff_t stride = owner.sites_.cells.stride();
    const std::uint32_t at_rest = owner.sites_.cells.cell({});
    Sites::Car* const all_cars = owner.sites_.cars.data();
    Plane& driven = owner.driven_;
    std::array<std::ptrdiff_t, tag_bits + 1> offset_of_tag{};
    std::vector<std::uint32_t> touched;
    double shift = 0;  ///< From a plane's cost to the true one.
    Change change;
};

RoadSweeper::RoadSweeper(Problem& problem)
    : problem_(problem),
      sites_(problem),
      driven_(sites_.cells.size(), &problem.context.memory()),
      chosen_(problem.rules.wind > 0 ? sites_.cells.size() : 0, &problem.context.memory()),
      chosen_at_(&problem.context.memory()) {
    for (std::uint32_t cell = 0; cell < sites_.cells.size(); ++cell) {
        const Fault fault = problem.referee.velocity_fault(sites_.cells.velocity(cell));
        driven_.costs[cell] = fault == Fault::speed_cap ? forbidden : tagged(blank, cell);
        if (fault != Fault::none && problem.rules.wind > 0) chosen_.costs[cell] = forbidden;
    }
    const double high = 2.0 * problem.optimum() + 10.0 * (1 + problem.rules.penalty);
    if (problem.rules.crash == Crash::restart) restart_ = high;
    const double cost = !problem.counts_moves()              ? 1
                        : problem.rules.crash == Crash::stop ? 4 * high
                                                             : 10;
    for (Sites::Car& car : std::span(sites_.cars).first(RoadSweeper::size()))
        car = {cost, 1, car.cell};
}

template <bool Diagonal, bool Wind>
Change RoadSweeper::sweep_sites(double step, bool only_lowers) {
    Backups backups(*this, step, only_lowers);
    if (Wind) chosen_at_.assign(sites_.cells.size(), ~Sites::Index{0});
    const bool along_the_road = sweeps_++ % 2 == 1;
    for (Sites::Index first = 0, last = 0; first < sites_.size(); first = last) {
        while (last < sites_.size() && sites_.sites[last].stage == sites_.sites[first].stage)
            ++last;
        for (Sites::Index index = first; index < last; ++index) {
            if (index % 256 == 0) problem_.context.poll();
            backups.back_up<Diagonal, Wind>(along_the_road ? first + last - 1 - index : index);
        }
    }
    problem_.context.counters.expanded += size();
    return backups.change;
}

Change RoadSweeper::sweep(double step, bool only_lowers) {
    const bool restarts = problem_.rules.crash == Crash::restart;
    if (restarts && sweeps_ > 0) solve_for_restart();
    constexpr std::array kinds{
        &RoadSweeper::sweep_sites<false, false>, &RoadSweeper::sweep_sites<true, false>,
        &RoadSweeper::sweep_sites<false, true>, &RoadSweeper::sweep_sites<true, true>};
    const int kind = (problem_.rules.diagonal_steering ? 1 : 0) + (problem_.rules.wind > 0 ? 2 : 0);
    Change change = (this->*kinds[kind])(step, only_lowers);
    if (restarts) change.add(restart_, problem_.at_the_starts(*this).cost);
    return change;
}

/// If the policy stayed as it is, a restart would cost its attempt's moves over its chance to
/// succeed.
void RoadSweeper::solve_for_restart() {
    constexpr double most_growth = 4;
    const auto [cost, risk] = problem_.at_the_starts(*this);
    const double attempt = cost - risk * restart_;
    const double most = most_growth * restart_;
    restart_ = attempt > 0 && attempt < most * (1 - risk) ? attempt / (1 - risk)
               : cost > restart_                          ? most
                                                          : cost;
}

void RoadSweeper::change_each(const std::function<void(double&)>& visit) {
    for (Sites::Car& car : std::span(sites_.cars).first(size())) visit(car.cost);
}

std::optional<Worth> RoadSweeper::find(const State& state) const {
    const std::optional<Sites::Index> index = sites_.find_car(state);
    if (!index) return std::nullopt;
    const Sites::Car& car = sites_.cars[*index];
    return Worth{car.cost + car.risk * restart_, car.risk};
}

void RoadSweeper::for_each(const std::function<void(const State&)>& visit) const {
    for (std::size_t index = 0; index < sites_.size(); ++index) {
        const Sites::Site& site = sites_.sites[index];
        for (Sites::Index car = site.first_car; car < sites_.sites[index + 1].first_car; ++car)
            visit({site.at, sites_.cells.velocity(sites_.cars[car].cell), site.stage});
    }
}

}  // namespace racetrack::policy
