// The referee and the masks, on the moves that cars really make on the circuit.
#include "bench/workloads.hpp"
#include "solver/rules/move_masks.hpp"
#include "solver/search/solve.hpp"

namespace racetrack::bench {
namespace {

constexpr double metres_a_square = 1;

/// Calls `judge(referee, masks, state)` along an optimal lap. It decides `moves` moves a call.
template <class Judge>
void add_along_the_lap(const std::string& name, Shape shape, int moves, Judge judge) {
    add(name + circuit_name(metres_a_square, shape), [=](benchmark::State& state) {
        const Referee referee(circuit(metres_a_square, shape));
        const MoveMasks masks(referee);
        SearchContext context;
        Path lap = solve(referee, context).path;
        lap.pop_back();
        for (auto _ : state) {
            for (const State& car : lap) judge(referee, masks, car);
        }
        state.SetItemsProcessed(state.iterations() * std::ssize(lap) * moves);
    });
}

}  // namespace

void add_rules_benchmarks() {
    for (const Shape shape : {Shape::grid, Shape::outline}) {
        add_along_the_lap("referee/", shape, 9,
                          [](const Referee& referee, const MoveMasks&, const State& car) {
                              for (const Vec change : all_accelerations)
                                  benchmark::DoNotOptimize(referee.move(car, change));
                          });
        add_along_the_lap("masks/", shape, 64 * 64,
                          [](const Referee&, const MoveMasks& masks, const State& car) {
                              BitBlock clear;
                              masks.find_clear(tile_of(car.at), tile_of(car.velocity), clear);
                              benchmark::DoNotOptimize(clear);
                          });
    }
}

}  // namespace racetrack::bench
