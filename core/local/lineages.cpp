#include "core/local/lineages.h"

#include "core/scene/references.h"

namespace fw {
namespace {

// FNV-1a, since `std::hash` differs between platforms and a saved run must replay alike on all.
constexpr std::uint64_t lineageBasis = 0xCBF29CE484222325;
constexpr std::uint64_t lineagePrime = 0x100000001B3;

std::uint64_t mixText(std::uint64_t hash, std::string_view text) {
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * lineagePrime;
    }
    return hash;
}

std::uint64_t mixNumbers(std::uint64_t hash, std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            hash = (hash ^ ((number >> shift) & 0xFFU)) * lineagePrime;
        }
    }
    return hash;
}

} // namespace

void Lineages::introduce(const Introduction& introduction) {
    lineages_.resize(std::max<std::size_t>(lineages_.size(), introduction.object + std::size_t{1}));
    if (prefabOfSpawnedId(introduction.id).empty()) {
        lineages_[introduction.object] = mixText(lineageBasis, introduction.id);
    } else if (const auto [root, isRoot] = spawnRoots_.emplace(ownerOfId(introduction.id), introduction.object);
               !isRoot) {
        lineages_[introduction.object] = mixText(of(root->second), introduction.origin->id);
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
        mixNumbers(mixText(lineageBasis, request->prefab),
                   {of(request->caller), of(request->parent), request->by == lastCall_ ? of(lastPartner_) : 0,
                    static_cast<std::uint64_t>(record.frame)});
    lineages_[request->object] = mixNumbers(spawnKey, {spawnCounts_[spawnKey]++});
}

} // namespace fw
