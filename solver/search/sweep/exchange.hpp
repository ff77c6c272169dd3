// Carries batches to the tiles where they end, from one layer to the next.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/search/sweep/space.hpp"

namespace racetrack::sweep {

/// Two sets of queues, a queue for each sender and receiver: one set fills while the other is read.
class Exchange {
public:
    Exchange(const Space& space, const Shift& shift);

    const Shift& shift() const { return shift_; }

    /// `batch` is not empty.
    void send_whole(unsigned sender, Batch batch, TileId tile, Stage stage, BlockId block) {
        filling_[sender * space_.parts() + space_.part_of(tile)].add(batch, tile, stage, block,
                                                                     Message::whole);
    }

    /// Sends a batch from `tile` to each corner that has a bit in `corners`.
    void send_to_corners(unsigned sender, Batch batch, int corners, TileId tile, BlockId block,
                         Stage stage) {
        Queue* const queues = &filling_[sender * space_.parts()];
        const Address* const first = &addresses_[places_[tile] + block_steps_[block]];
        for_each_bit(corners, [&](int corner) {
            const Address end = first[corner_steps_[corner]];
            if (end != nowhere) queues[end & 63].add(batch, end >> 6, stage, block, corner);
        });
    }

    /// Between layers: what was sent can now be read. Returns how much that is.
    std::size_t swap_queues();

    template <class Visit>
    void read(unsigned receiver, Visit&& visit) {
        for (unsigned sender = 0; sender < space_.parts(); ++sender) {
            for (Message& message : full_[sender * space_.parts() + receiver].messages())
                visit(message);
        }
    }

private:
    /// A tile's number, above six bits for its part.
    using Address = std::uint32_t;
    static constexpr Address nowhere = ~Address{0};

    /// A cache line each, or threads would fight over them.
    class alignas(64) Queue {
    public:
        explicit Queue(std::pmr::memory_resource* memory) : room_(memory) {}

        /// Field by field: a copy would read the small ones back before they are stored.
        void add(Batch batch, TileId tile, Stage stage, BlockId block, int corner) {
            if (end_ == std::to_address(room_.end())) [[unlikely]]
                grow();
            Message& message = *end_++;
            message.batch.quads = batch.quads;
            message.batch.occupied = batch.occupied;
            message.tile = tile;
            message.stage = stage;
            message.block = block;
            message.corner = corner;
        }
        std::span<Message> messages() { return {room_.data(), end_}; }
        void clear() { end_ = room_.data(); }

    private:
        void grow();

        std::pmr::vector<Message> room_;
        Message* end_ = nullptr;
    };

    const Space& space_;
    const Shift& shift_;
    std::vector<Queue> filling_;
    std::vector<Queue> full_;
    /// Row by row, with a margin that no move can cross.
    std::pmr::vector<Address> addresses_;
    std::pmr::vector<std::int32_t> places_;  ///< Of each tile, in `addresses_`.
    std::pmr::vector<std::int32_t> block_steps_;
    std::array<std::int32_t, 4> corner_steps_{};
};

}  // namespace racetrack::sweep
