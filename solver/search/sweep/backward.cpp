#include "solver/search/sweep/backward.hpp"

#include <algorithm>
#include <deque>

namespace racetrack::sweep {
namespace {

class alignas(64) BackwardPart {
public:
    BackwardPart(const Space& space, Exchange& exchange, unsigned number, Survey& survey)
        : space_(space),
          exchange_(exchange),
          number_(number),
          survey_(survey),
          buffers_{WorkBuffer(space), WorkBuffer(space)},
          filtered_(&space.context.memory()),
          stops_(&space.context.memory()) {}

    void send_finishing_moves() {
        const BitBlock& all = exchange_.shift().corners[Message::whole];
        for (const Site& site : survey_.sites.all()) {
            if (site.stage != space_.graph.referee().course().finished()) continue;
            for (const Passage& passage : site.content.passages) {
                // The message stands for every move; its passage will filter it.
                exchange_.send_whole(number_, {all.words.data(), ~Word{0}}, site.tile, site.stage,
                                     passage.block);
            }
        }
    }

    void advance(int moves) {
        filtered_.rewind();
        exchange_.read(number_, [&](Message& message) { receive(message); });
        for (; !stops_.empty() && stops_.front().moves == moves; stops_.pop_front())
            receive_crashes(stops_.front());
        survey_.sites.work_through(
            buffers_, exchange_.shift(), space_.context,
            [&](Site& site, WorkBuffer& buffer) { plan(site, buffer); },
            [&](Site& site, const Plane& plane, const Lookup& lookup) {
                label(site, plane, lookup, moves);
            });
    }

    std::uint64_t labelled() const { return labelled_; }
    bool has_crashes_to_follow() const { return !stops_.empty(); }

private:
    using Site = Sites<Survey::Content>::Site;

    /// A crash from one of `nodes` finishes in `moves`.
    struct Stop {
        Site* site;
        Word nodes;
        int moves;
    };

    void receive_crashes(const Stop& stop) {
        Site& site = *stop.site;
        for (const auto& [block, crashes] : site.content.crashes) {
            BitBlock& moves = *filtered_.make(*crashes);
            for (Word& nodes : moves.words) nodes &= stop.nodes;
            survey_.sites.receive(site, *filtered_.make(Message{{moves.words.data(), ~Word{0}},
                                                                nullptr,
                                                                site.tile,
                                                                site.stage,
                                                                block,
                                                                Message::whole}));
        }
    }

    void receive(Message& message) {
        Site& site = survey_.sites.at(message.tile, message.stage);
        bool is_plain = true;
        for (const Passage& passage : site.content.passages) {
            if (passage.block != message.block) continue;
            is_plain &= passage.from != site.stage;
            survey_.sites.receive(survey_.sites.at(site.tile, passage.from),
                                  filter(message, *passage.moves));
        }
        if (is_plain) survey_.sites.receive(site, message);
    }

    /// A copy that holds only `moves`.
    Message& filter(const Message& message, const BitBlock& moves) {
        const Word quads = quads_of(message.batch.occupied);
        auto* words = static_cast<Word*>(
            filtered_.allocate(std::popcount(quads) * 4 * sizeof(Word), 4 * sizeof(Word)));
        Message& copy = *filtered_.make(message);
        copy.batch.quads = words;
        const Word* source = message.batch.quads;
        for_each_bit(quads, [&](int first) {
            for (int i = 0; i < 4; ++i) *words++ = *source++ & moves.words[first + i];
        });
        return copy;
    }

    void plan(Site& site, WorkBuffer& buffer) {
        survey_.index.point_at(site.content.blocks);
        buffer.plane.for_each_near([&](BlockId block, Word wanted) {
            const Reached* reached = survey_.index.find(block);
            if (reached != nullptr && (wanted & reached->pending.live) != 0)
                buffer.add(survey_.index.place(block), wanted, reached->pending);
        });
    }

    void label(Site& site, const Plane& plane, const Lookup& lookup, int moves) {
        Reached& reached = site.content.blocks.entries[lookup.entry];
        const TakenBatch taken =
            take(space_, plane, lookup, reached.pending, exchange_.shift(), survey_.quads);
        if (taken.count == 0) return;
        labelled_ += taken.count;
        if (site.content.crashed != 0 && space_.block(lookup.block) == Vec{} &&
            (taken.batch.occupied & 1) != 0) {
            if (const Word at_rest = taken.batch.word(0) & site.content.crashed; at_rest != 0)
                stops_.push_back({&site, at_rest, moves + space_.turns_of_a_crash});
        }
        reached.labels = survey_.arena.make(Label{taken.batch, reached.labels, moves});
        exchange_.send_to_corners(number_, taken.batch, taken.corners, site.tile, lookup.block,
                                  site.stage);
    }

    const Space& space_;
    Exchange& exchange_;
    unsigned number_;
    Survey& survey_;
    WorkBuffers buffers_;
    Arena filtered_;
    std::pmr::deque<Stop> stops_;
    std::uint64_t labelled_ = 0;
};

}  // namespace

std::uint64_t label_everything(Space& space, std::span<const std::unique_ptr<Survey>> surveys) {
    Exchange exchange(space, backwards());
    std::deque<BackwardPart> parts;
    for (unsigned part = 0; part < space.parts(); ++part) {
        parts.emplace_back(space, exchange, part, *surveys[part]).send_finishing_moves();
    }
    for (int moves = 1;; ++moves) {
        const std::size_t messages = exchange.swap_queues();
        if (messages == 0 && std::ranges::none_of(parts, &BackwardPart::has_crashes_to_follow))
            break;
        space.context.poll();
        space.for_each_part(messages, [&](unsigned part) { parts[part].advance(moves); });
    }
    std::uint64_t labelled = 0;
    for (const BackwardPart& part : parts) labelled += part.labelled();
    return labelled;
}

}  // namespace racetrack::sweep
