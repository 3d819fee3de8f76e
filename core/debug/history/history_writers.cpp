#include "core/debug/history/history.h"

#include <algorithm>

namespace fw {

std::optional<note::Writer> History::writerAt(const FrameLog& log, std::uint32_t KeptWriter::*length,
                                              std::ptrdiff_t offset) const {
    const auto later = std::ranges::upper_bound(log.writers, static_cast<std::uint32_t>(offset), {}, length);
    if (later == log.writers.begin()) {
        return std::nullopt;
    }
    const KeptWriter& kept = *(later - 1);
    return note::Writer{kept.by, engineParts_[kept.byEngine], sources_[kept.source], kept.relative};
}

std::optional<note::Writer> History::writerOf(FrameNumber number, const Move& move) const {
    const FrameLog& log = frame(number);
    return writerAt(log, &KeptWriter::flips, move.flips - log.moves.all().flips);
}

std::optional<note::Writer> History::writerOf(FrameNumber number, const Change& change) const {
    const FrameLog& log = frame(number);
    return writerAt(log, &KeptWriter::changes, &change - log.changes.data());
}

std::optional<note::Writer> History::writerOf(FrameNumber number, const FieldChange& change) const {
    const FrameLog& log = frame(number);
    return writerAt(log, &KeptWriter::fieldBytes, change.data.data() - log.fields.all().bytes.data());
}

} // namespace fw
