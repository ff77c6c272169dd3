#include "solver/policy/sites.hpp"

#include <algorithm>
#include <numeric>

#include "solver/platform/machine.hpp"

namespace racetrack::policy {

class Sites::Builder {
public:
    Builder(const Problem& problem, Sites& built) : problem_(problem), built_(built) {}

    void build() {
        context_.begin("laying out the states");
        count_cars();
        order_sites();
        list_cars();
        list_moves();
    }

private:
    using Cars = std::vector<FinishTable::Cars>;

    /// Calls `visit(first, cars)` for each tile and stage, side by side. `first` is its first node.
    template <class Visit>
    void for_each_tile(Visit&& visit) {
        in_parallel_([&](unsigned part) {
            Cars all;
            for (std::size_t index = part; index < tiles_.size(); index += context_.threads()) {
                context_.check();
                problem_.table().list_cars(tiles_[index].first, tiles_[index].second, all);
                visit(64 * index, all);
            }
        });
    }

    void count_cars() {
        // Leaves room for the moves that finish, and for those that two sites share.
        if (std::max<std::uint64_t>(problem_.table().reachable_states(), 64 * tiles_.size()) >
            none / 2)
            throw LimitReached(Limit::memory);
        counts_.resize(64 * tiles_.size());
        reach_.resize(tiles_.size());
        for_each_tile([&](std::size_t first, const Cars& all) {
            for (const FinishTable::Cars& word : all) {
                for_each_bit(word.nodes, [&](int node) { ++counts_[first + node]; });
                reach_[first / 64].include(word.velocity);
            }
        });
        for (Index first = 0; const auto& [tile, stage] : tiles_)
            built_.tiles_[{tile, {}, stage}] = std::exchange(first, first + 64);
    }

    Site site_of(Index node) const {
        const auto& [tile, stage] = tiles_[node / 64];
        return {place_in_tile(tile, static_cast<int>(node % 64)), stage};
    }

    /// Breadth-first by king's steps, so that a car which drives on comes to a site that is done.
    void order_sites() {
        std::pmr::vector<Index>& places = built_.site_of_node_;
        places.resize(counts_.size());
        std::iota(places.begin(), places.end(), 0);
        std::pmr::vector<Index> order(memory_);
        std::pmr::vector<bool> is_listed(counts_.size(), false, memory_);
        const auto list = [&](std::optional<Index> node) {
            if (!node || counts_[*node] == 0 || is_listed[*node]) return;
            is_listed[*node] = true;
            order.push_back(*node);
        };
        for (const State& start : problem_.referee.starts())
            list(built_.find_site(start.at, start.stage));
        for (std::size_t next = 0; next < order.size(); ++next) {
            if (next % 4096 == 0) context_.poll();
            const Site from = site_of(order[next]);
            for (const Vec step : all_accelerations) {
                const Verdict move = problem_.referee.carry({from.at, {}, from.stage}, step);
                if (move.outcome == Outcome::ok)
                    list(built_.find_site(move.next.at, move.next.stage));
            }
        }
        for (Index node = 0; node < counts_.size(); ++node) list(node);
        std::ranges::reverse(order);
        std::ranges::stable_sort(order, std::greater(),
                                 [&](Index node) { return tiles_[node / 64].second; });

        std::ranges::fill(places, none);
        built_.sites.reserve(order.size() + 1);
        Index total = 0;
        for (const Index node : order) {
            places[node] = built_.sites.size();
            built_.sites.emplace_back(site_of(node)).first_car =
                std::exchange(total, total + counts_[node]);
        }
        built_.sites.push_back({.first_car = total});
        built_.cars.reserve(total + built_.cells.size());
        built_.cars.resize(total);
    }

    void list_cars() {
        for_each_tile([&](std::size_t first, Cars& all) {
            std::ranges::sort(all, {}, [&](const FinishTable::Cars& word) {
                return word.velocity == Vec{} ? 0 : built_.cells.cell(word.velocity);
            });
            std::array<Car*, 64> next{};
            for (int node = 0; node < 64; ++node) {
                if (counts_[first + node] != 0)
                    next[node] = built_.cars_at(built_.site_of_node_[first + node]).data();
            }
            for (const FinishTable::Cars& word : all) {
                const std::uint32_t cell = built_.cells.cell(word.velocity);
                for_each_bit(word.nodes, [&](int node) { next[node]++->cell = cell; });
            }
        });
    }

    /// Far from the gates, a state stands for the move into it: that is legal and keeps the stage.
    /// A root is the exception, as no move led there.
    bool needs_referee(const Site& site) const {
        const Box& velocities = reach_[built_.tiles_.at({tile_of(site.at), {}, site.stage}) / 64];
        Box span = Box::spanning(site.at + velocities.min, site.at + velocities.max).grown(2);
        span.include(site.at);
        const Course& course = problem_.referee.course();
        const auto [first, last] = course.maybe_due(site.stage);
        for (int gate = first; gate < last; ++gate) {
            if (course.is_due(site.stage, gate) && course.gates()[gate].bounds.overlaps(span))
                return true;
        }
        return std::ranges::any_of(
            problem_.roots().subspan(problem_.referee.starts().size()),
            [&](const State& root) { return root.at - root.velocity == site.at; });
    }

    void referee_moves(Index index, std::pmr::vector<Index>& tried,
                       std::pmr::vector<std::pair<Index, Index>>& found) {
        const Site& site = built_.sites[index];
        const Referee& easier = problem_.table().graph().referee();
        for (const Car& car : built_.cars_at(index)) {
            const Vec velocity = built_.cells.velocity(car.cell);
            for (const Vec change : easier.accelerations()) {
                const std::uint32_t cell = built_.cells.cell(velocity + change);
                if (std::exchange(tried[cell], index) == index) continue;
                const Verdict move = easier.drive(site.at, velocity + change, site.stage);
                if (move.outcome == Outcome::ok)
                    found.emplace_back(index, built_.find_car(move.next).value());
                if (move.outcome == Outcome::finish)
                    found.emplace_back(index, built_.sites.back().first_car + cell);
            }
        }
    }

    /// Notes for each car of a site the site whose plain move leads to it.
    void find_origins(Index index, const std::pmr::vector<bool>& is_refereed,
                      std::span<Index> origins) const {
        const Site& site = built_.sites[index];
        for (Index car = site.first_car; car < built_.sites[index + 1].first_car; ++car) {
            const Vec from = site.at - built_.cells.velocity(built_.cars[car].cell);
            const Index origin = built_.find_site(from, site.stage).value_or(none);
            origins[car] = origin != none && !is_refereed[origin] ? origin : none;
        }
    }

    void list_moves() {
        std::pmr::vector<bool> is_refereed(built_.size(), false, memory_);
        for (Index site = 0; site < built_.size(); ++site)
            is_refereed[site] = needs_referee(built_.sites[site]);
        std::pmr::vector<std::pmr::vector<std::pair<Index, Index>>> refereed(context_.threads(),
                                                                             memory_);
        std::pmr::vector<Index> origins(built_.cars.size(), memory_);
        in_parallel_([&](unsigned part) {
            constexpr Index sites_at_once = 64;
            std::pmr::vector<Index> tried(built_.cells.size(), none, memory_);
            for (Index site = 0; site < built_.size(); ++site) {
                if (site / sites_at_once % context_.threads() != part) continue;
                if (site % sites_at_once == 0) context_.check();
                if (is_refereed[site]) referee_moves(site, tried, refereed[part]);
                find_origins(site, is_refereed, origins);
            }
        });

        const auto for_each_move = [&](auto&& visit) {
            context_.poll();
            for (const auto& found : refereed) {
                for (const auto& [site, car] : found) visit(site, car);
            }
            for (Index car = origins.size(); car-- > 0;) {
                if (origins[car] != none) visit(origins[car], car);
            }
        };
        std::uint64_t count = 0;
        for_each_move([&](Index site, Index /*car*/) { ++built_.sites[site].first_move; });
        for (Site& site : built_.sites) site.first_move = count += site.first_move;
        if (count > none) throw LimitReached(Limit::memory);
        built_.moves.resize(count);
        for_each_move(
            [&](Index site, Index car) { built_.moves[--built_.sites[site].first_move] = car; });
        for (std::uint32_t cell = 0; cell < built_.cells.size(); ++cell)
            built_.cars.push_back({0, 0, cell});
    }

    const Problem& problem_;
    Sites& built_;
    SearchContext& context_ = problem_.context;
    std::pmr::memory_resource* memory_ = &context_.memory();
    ParallelFor in_parallel_ = make_parallel_for(context_.threads());
    std::pmr::vector<std::pair<Vec, Stage>> tiles_ = problem_.table().tiles(context_);
    std::pmr::vector<Index> counts_{memory_};  ///< Of the cars on each node of those.
    std::pmr::vector<Box> reach_{memory_};     ///< Around the velocities on each of those.
};

Sites::Sites(const Problem& problem)
    : cells(problem.table().graph().velocities()),
      sites(&problem.context.memory()),
      cars(&problem.context.memory()),
      moves(&problem.context.memory()),
      tiles_(&problem.context.memory()),
      site_of_node_(&problem.context.memory()) {
    Builder(problem, *this).build();
}

std::optional<Sites::Index> Sites::find_site(Vec node, Stage stage) const {
    const auto tile = tiles_.find({tile_of(node), {}, stage});
    const Index site =
        tile == tiles_.end() ? none : site_of_node_[tile->second + index_in_tile(node)];
    return site == none ? std::nullopt : std::optional(site);
}

std::optional<Sites::Index> Sites::find_car(const State& state) const {
    const std::optional<Index> site = find_site(state.at, state.stage);
    if (!site || !cells.contains(state.velocity)) return std::nullopt;
    const std::uint32_t cell = cells.cell(state.velocity);
    const auto last = cars.begin() + sites[*site + 1].first_car;
    auto car = cars.begin() + sites[*site].first_car;
    if (car->cell != cell) car = std::ranges::lower_bound(car + 1, last, cell, {}, &Car::cell);
    return car != last && car->cell == cell ? std::optional<Index>(car - cars.begin())
                                            : std::nullopt;
}

}  // namespace racetrack::policy
