#include "core/local/lineages.h"

#include "core/base/fnv_hash.h"
#include "core/scene/references.h"

namespace fw {
namespace {

std::uint64_t extendedHash(FnvHash hash, std::string_view text, std::initializer_list<std::uint64_t> numbers = {}) {
    hash.addBytes(text);
    for (const std::uint64_t number : numbers) {
        hash.addInteger(number);
    }
    return hash.value;
}

} // namespace

void Lineages::introduce(const Introduction& introduction) {
    lineages_.resize(std::max<std::size_t>(lineages_.size(), introduction.object + std::size_t{1}));
    if (prefabOfSpawnedId(introduction.id).empty()) {
        lineages_[introduction.object] = scenesEntered_ > 1 ? extendedHash({}, introduction.id, {scenesEntered_})
                                                            : extendedHash({}, introduction.id);
    } else if (const auto [root, isRoot] = spawnRoots_.emplace(ownerOfId(introduction.id), introduction.object);
               !isRoot) {
        lineages_[introduction.object] = extendedHash({of(root->second)}, introduction.origin->id);
    }
}

void Lineages::record(const Record& record) {
    if (const auto* call = std::get_if<CallRecord>(&record.what); call != nullptr && call->inside == noSeq) {
        lastCall_ = record.seq;
        lastPartner_ = call->sender != noObject ? call->sender : call->other;
    }
    const auto* request = std::get_if<RequestRecord>(&record.what);
    if (request == nullptr || request->request != RequestRole::Spawn) {
        return;
    }
    if (std::exchange(frame_, record.frame) != record.frame) {
        spawnCounts_.clear();
    }
    const std::uint64_t spawnKey =
        extendedHash({}, request->prefab,
                     {of(request->caller), of(request->parent), request->by == lastCall_ ? of(lastPartner_) : 0,
                      static_cast<std::uint64_t>(record.frame)});
    lineages_[request->object] = extendedHash({spawnKey}, "", {spawnCounts_[spawnKey]++});
}

} // namespace fw
