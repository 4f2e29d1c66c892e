// A way to fill cuda_wgmma's stages that needs no scratch and no second kernel: the loaders fetch B, split
// it, and store its transpose. Every row of tiles splits all of B again, so this is for products with few
// rows.
#pragma once

#include "stage_ring.cuh"

struct SplitOnTheWay {
    // Each loader when its copies of A have landed, and again when it has stored its share of B.
    static constexpr int ARRIVALS = 2 * LOADERS;

    __device__ void load_tile(const Product &p, const Tile &t, Ring &ring, unsigned loader) const {
        // The next share of B is on its way while this one is split.
        auto fill_stage = [&](int k_first, const ShareOfB &share, ShareOfB &next) {
            next.load(p, t, k_first + DEPTH, loader);
            ring.await_empty();
            start_copying_a(p, t, k_first, loader, ring.stage());
            ring.full().arrive_after_copies();
            share.split_into(ring.stage(), loader);
            publish_stores();
            ring.full().arrive();
            ring.advance();
        };
        ShareOfB even, odd;
        even.load(p, t, t.k_first, loader);
        for (int k_first = t.k_first; k_first < t.k_end; k_first += 2 * DEPTH) {
            fill_stage(k_first, even, odd);
            if (k_first + DEPTH >= t.k_end)
                break;
            fill_stage(k_first + DEPTH, odd, even);
        }
    }
};
