// The table's states, laid out for sweeps along the road.
//
// A site is a node at one stage. Its states share their moves, as what a move does depends on the
// new velocity alone. So a site lists its states and the states that its moves lead to, and there
// is no matrix of transitions. A move that is not listed is a crash.
#pragma once

#include "solver/graph/hash_map.hpp"
#include "solver/policy/problem.hpp"

namespace racetrack::policy {

/// Numbers the velocities row by row. The nine around any one differ in their lowest four bits.
class VelocityCells {
public:
    explicit VelocityCells(const Box& velocities)
        : box_(velocities.grown(2)), stride_((box_.width() + 12) / 16 * 16 + 3) {}

    std::size_t size() const { return static_cast<std::size_t>(stride_) * box_.height(); }
    int stride() const { return stride_; }
    bool contains(Vec velocity) const { return box_.contains(velocity); }
    std::uint32_t cell(Vec velocity) const {
        return (velocity.y - box_.min.y) * stride_ + velocity.x - box_.min.x;
    }
    Vec velocity(std::uint32_t cell) const {
        return box_.min + Vec{static_cast<int>(cell) % stride_, static_cast<int>(cell) / stride_};
    }

private:
    Box box_;
    int stride_;
};

struct Sites {
    using Index = std::uint32_t;

    struct Car {
        double cost;
        float risk;
        std::uint32_t cell;  ///< Of its velocity, and so of the move into it.
    };
    struct Site {
        Vec at;
        Stage stage = 0;
        /// Its cars and its moves end where those of the next site begin.
        Index first_car = 0;
        Index first_move = 0;
    };

    explicit Sites(const Problem& problem);

    std::size_t size() const { return sites.size() - 1; }
    /// One at rest comes first, and the others by their cells.
    std::span<Car> cars_at(Index site) {
        return {&cars[sites[site].first_car], cars.data() + sites[site + 1].first_car};
    }
    std::span<const Index> moves_at(Index site) const {
        return {moves.data() + sites[site].first_move, moves.data() + sites[site + 1].first_move};
    }
    std::optional<Index> find_site(Vec node, Stage stage) const;
    std::optional<Index> find_car(const State& state) const;

    VelocityCells cells;
    /// The latest stage first, and within a stage the site that is farthest from the starts.
    std::pmr::vector<Site> sites;
    /// Those of the sites, then one for each velocity with which a move finishes.
    std::pmr::vector<Car> cars;
    /// Into `cars`.
    std::pmr::vector<Index> moves;

private:
    class Builder;
    static constexpr Index none = ~Index{0};

    /// By tile and stage, where the sites of its 64 nodes begin in `site_of_node_`.
    HashMap<State, Index> tiles_;
    std::pmr::vector<Index> site_of_node_;
};

}  // namespace racetrack::policy
