#include "racetrack/search/sweep/backward.hpp"

#include <deque>

namespace racetrack::sweep {
namespace {

class alignas(64) BackwardPart {
public:
    BackwardPart(const Space& space, Post& post, unsigned number, Survey& survey)
        : space_(space),
          post_(post),
          number_(number),
          survey_(survey),
          desks_{Desk(space), Desk(space)},
          filtered_(&space.context.memory()) {}

    void send_finishing_moves() {
        const BitBlock& all = post_.shift().corners[Delivery::whole];
        for (const Site& site : survey_.sites.all()) {
            if (site.stage != space_.graph.referee().course().finished()) continue;
            for (const Passage& passage : site.content.passages) {
                // The delivery stands for every move; its passage will filter it.
                post_.send_whole(number_, {all.words.data(), ~Word{0}}, site.tile, site.stage,
                                 passage.block);
            }
        }
    }

    void advance(int moves) {
        filtered_.rewind();
        post_.read(number_, [&](Delivery& delivery) { receive(delivery); });
        survey_.sites.work_through(
            desks_, post_.shift(), space_.context,
            [&](Site& site, Desk& desk) { plan(site, desk); },
            [&](Site& site, const Plane& plane, const Errand& errand) {
                label(site, plane, errand, moves);
            });
    }

    std::uint64_t labelled() const { return labelled_; }

private:
    using Site = Sites<Survey::Content>::Site;

    void receive(Delivery& delivery) {
        Site& site = survey_.sites.at(delivery.tile, delivery.stage);
        bool is_plain = true;
        for (const Passage& passage : site.content.passages) {
            if (passage.block != delivery.block) continue;
            is_plain &= passage.from != site.stage;
            survey_.sites.receive(survey_.sites.at(site.tile, passage.from),
                                  filter(delivery, *passage.moves));
        }
        if (is_plain) survey_.sites.receive(site, delivery);
    }

    /// A copy that holds only `moves`.
    Delivery& filter(const Delivery& delivery, const BitBlock& moves) {
        const Word quads = quads_of(delivery.batch.occupied);
        auto* words = static_cast<Word*>(
            filtered_.allocate(std::popcount(quads) * 4 * sizeof(Word), 4 * sizeof(Word)));
        Delivery& copy = *filtered_.make(delivery);
        copy.batch.quads = words;
        const Word* source = delivery.batch.quads;
        for_each_bit(quads, [&](int first) {
            for (int i = 0; i < 4; ++i) *words++ = *source++ & moves.words[first + i];
        });
        return copy;
    }

    void plan(Site& site, Desk& desk) {
        survey_.index.point_at(site.content.reached);
        desk.plane.for_each_near([&](BlockId block, Word wanted) {
            const Reached* reached = survey_.index.find(block);
            if (reached != nullptr && (wanted & reached->unlabelled.live) != 0)
                desk.add(survey_.index.place(block), block, wanted, reached->unlabelled);
        });
    }

    void label(Site& site, const Plane& plane, const Errand& errand, int moves) {
        Reached& reached = site.content.reached[errand.entry];
        const Parcel parcel =
            take(space_, plane, errand, reached.unlabelled, post_.shift(), survey_.quads);
        if (parcel.count == 0) return;
        labelled_ += parcel.count;
        reached.labels = survey_.arena.make(Label{parcel.batch, reached.labels, moves});
        post_.send_to_corners(number_, parcel.batch, parcel.corners, site.tile, errand.block,
                              site.stage);
    }

    const Space& space_;
    Post& post_;
    unsigned number_;
    Survey& survey_;
    Desks desks_;
    Arena filtered_;
    std::uint64_t labelled_ = 0;
};

}  // namespace

std::uint64_t label_everything(Space& space, std::span<const std::unique_ptr<Survey>> surveys) {
    Post post(space, backwards());
    std::deque<BackwardPart> parts;
    for (unsigned part = 0; part < space.parts(); ++part) {
        parts.emplace_back(space, post, part, *surveys[part]).send_finishing_moves();
    }
    for (int moves = 1;; ++moves) {
        const std::size_t deliveries = post.turn_over();
        if (deliveries == 0) break;
        space.context.poll();
        space.for_each_part(deliveries, [&](unsigned part) { parts[part].advance(moves); });
    }
    std::uint64_t labelled = 0;
    for (const BackwardPart& part : parts) labelled += part.labelled();
    return labelled;
}

}  // namespace racetrack::sweep
