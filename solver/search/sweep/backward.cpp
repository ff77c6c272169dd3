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
          plane_(space.blocks, space.kernels, &space.context.memory()) {}

    void send_finishing_moves() {
        for (const Site& site : survey_.sites.all()) {
            if (site.stage != space_.graph.referee().course().finished()) continue;
            for (const Passage& passage : site.content.passages) {
                // The delivery stands for every move; its passage will filter it.
                post_.send(number_, {everything().words.data(), ~Word{0}}, everything(), site.tile,
                           site.stage, passage.block);
            }
        }
    }

    void advance(int moves) {
        post_.read(number_, [&](const Delivery& delivery) { receive(delivery); });
        survey_.sites.work_through(plane_, space_.context, [&](Site& site) { label(site, moves); });
    }

    std::uint64_t labelled() const { return labelled_; }

private:
    using Site = Sites<Survey::Content>::Site;

    void receive(const Delivery& delivery) {
        Site& site = survey_.sites.at(delivery.tile, delivery.stage);
        bool is_plain = true;
        for (const Passage& passage : site.content.passages) {
            if (passage.block != delivery.block) continue;
            is_plain &= passage.from != site.stage;
            survey_.sites.receive(survey_.sites.at(site.tile, passage.from), delivery,
                                  *passage.moves);
        }
        if (is_plain) survey_.sites.receive(site, delivery, everything());
    }

    void label(Site& site, int moves) {
        survey_.index.point_at(site.content.reached);
        plane_.consume([&](BlockId block, Word wanted) {
            Reached* reached = survey_.index.find(block);
            if (reached == nullptr || (wanted & reached->unlabelled.live) == 0) return;
            const Parcel parcel = take(space_, plane_.block(block), wanted, reached->unlabelled,
                                       post_.shift(), survey_.quads);
            if (parcel.count == 0) return;
            labelled_ += parcel.count;
            reached->labels = survey_.arena.make(Label{parcel.batch, reached->labels, moves});
            post_.send_to_corners(number_, parcel.batch, parcel.corners,
                                  space_.tiling.tile(site.tile), block, site.stage);
        });
    }

    const Space& space_;
    Post& post_;
    unsigned number_;
    Survey& survey_;
    Plane plane_;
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
