#include "render/picture.h"

#include "core/base/transform_math.h"

namespace fw::gfx {

FigureIndex Picture::add(const ObjectId& id, std::shared_ptr<const Outfit> outfit) {
    if (free_.empty()) {
        free_.push_back(static_cast<FigureIndex>(figures_.size()));
        figures_.emplace_back();
        parents_.push_back(noFigure);
        locals_.emplace_back();
        hasMeshes_.push_back(0);
        moved_.push_back(0);
    }
    const FigureIndex index = free_.back();
    free_.pop_back();
    figures_[index].id = id;
    indexes_[id] = index;
    dress(index, std::move(outfit));
    return index;
}

void Picture::remove(FigureIndex index) {
    indexes_.erase(figures_[index].id);
    fixtures_.erase(index);
    figures_[index] = {};
    parents_[index] = noFigure;
    locals_[index] = {};
    hasMeshes_[index] = 0;
    free_.push_back(index);
    settled_ = false;
}

void Picture::place(FigureIndex index, FigureIndex parent, const Transform& local) {
    if (parents_[index] != parent || locals_[index] != local) {
        parents_[index] = parent;
        move(index, local);
    }
}

void Picture::dress(FigureIndex index, std::shared_ptr<const Outfit> outfit) {
    if (outfit->camera || !outfit->lights.empty()) {
        fixtures_.insert(index);
    } else {
        fixtures_.erase(index);
    }
    hasMeshes_[index] = outfit->extent.empty() ? 0 : 1;
    figures_[index].extent = {};
    figures_[index].outfit = std::move(outfit);
    moved_[index] = 1;
    settled_ = false;
}

void Picture::setState(FigureIndex index, ShownState state, bool aboutToChange) {
    figures_[index].state = state;
    figures_[index].aboutToChange = aboutToChange;
}

template <class Visit>
void Picture::spread(Flags flagged, Visit visit) const {
    Flags seen(figures_.size());
    const auto reach = [&](FigureIndex index) {
        const FigureIndex parent = parents_[index];
        if (flagged[index] != 0 || (parent != noFigure && flagged[parent] != 0)) {
            flagged[index] = 1;
            visit(index);
        }
    };
    std::vector<FigureIndex> ancestors; // Those that stand later in the list, which is rare.
    for (FigureIndex start = 0; start < figures_.size(); ++start) {
        if (std::exchange(seen[start], 1) != 0) {
            continue;
        }
        for (FigureIndex index = parents_[start]; index != noFigure && seen[index] == 0; index = parents_[index]) {
            seen[index] = 1;
            ancestors.push_back(index);
        }
        for (; !ancestors.empty(); ancestors.pop_back()) {
            reach(ancestors.back());
        }
        reach(start);
    }
}

void Picture::settle() {
    if (std::exchange(settled_, true)) {
        return;
    }
    spread(std::exchange(moved_, Flags(figures_.size())), [this](FigureIndex index) {
        Figure& figure = figures_[index];
        const FigureIndex parent = parents_[index];
        figure.world =
            parent == noFigure ? toMatrix(locals_[index]) : matrixUnder(figures_[parent].world, locals_[index]);
        if (hasMeshes_[index] != 0) {
            figure.extent = figure.outfit->extent.transformed(figure.world);
        }
    });
    extent_ = {};
    for (FigureIndex index = 0; index < figures_.size(); ++index) {
        if (hasMeshes_[index] != 0) {
            extent_.add(figures_[index].extent);
        }
    }
}

FigureIndex Picture::find(const ObjectId& id) const {
    const auto found = indexes_.find(id);
    return found == indexes_.end() ? noFigure : found->second;
}

std::vector<FigureIndex> Picture::fixtures() const {
    std::vector<FigureIndex> all(fixtures_.begin(), fixtures_.end());
    std::sort(all.begin(), all.end(),
              [this](FigureIndex left, FigureIndex right) { return figures_[left].order < figures_[right].order; });
    return all;
}

std::vector<FigureIndex> Picture::subtrees(const std::vector<ObjectId>& ids) const {
    if (ids.empty()) {
        return {};
    }
    Flags flagged(figures_.size());
    for (const ObjectId& id : ids) {
        if (const FigureIndex index = find(id); index != noFigure) {
            flagged[index] = 1;
        }
    }
    std::vector<FigureIndex> reached;
    spread(std::move(flagged), [&](FigureIndex index) {
        if (figures_[index].outfit) {
            reached.push_back(index);
        }
    });
    return reached;
}

} // namespace fw::gfx
