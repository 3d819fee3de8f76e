#include "core/worker/event_stream.h"

#include "core/base/pack.h"

#include <algorithm>

namespace fw::worker {
namespace {

enum EventTag : std::uint8_t {
    ProfileTag,
    SceneTag,
    IntroductionTag,
    PhaseTag,
    FrameEndTag,
    RecordTag,
    CallsTag,
    NoteTag,
    MoveTag,
    FieldTag,
};

const ObjectList& objectListOf(const Scene& scene, std::size_t list) {
    return list == 0 ? scene.objects : scene.prefabs.at(list - 1).objects;
}

} // namespace

template <class... Items>
void EventWriter::write(std::uint8_t tag, const Items&... items) {
    if (!muted_) {
        out_.plain(tag);
        (pack(out_, items), ...);
    }
}

void EventWriter::clear() {
    constexpr std::size_t mostKept = std::size_t{8} << 20U;
    if (out_.bytes().size() > mostKept) {
        out_ = {};
    }
    out_.clear();
}

void EventWriter::beginStream() {
    callLists_.clear();
    sources_.clear();
    before_ = 0;
    object_ = noObject;
}

void EventWriter::runBegan(const std::shared_ptr<const Profile>& profile) {
    write(ProfileTag, profile);
}

void EventWriter::sceneEntered(const std::shared_ptr<const Scene>& scene) {
    lastScene_ = static_cast<std::size_t>(std::ranges::find(scenes_, scene, &KnownScene::scene) - scenes_.begin());
    lastList_ = 0;
    if (lastScene_ == scenes_.size()) {
        scenes_.push_back({scene});
    }
    if (!muted_) {
        write(SceneTag);
        writeScene(scenes_[lastScene_]);
    }
}

void EventWriter::writeScene(KnownScene& known) {
    out_.text(known.scene->pathInProject);
    pack(out_, std::exchange(known.sent, true) ? nullptr : known.scene);
}

void EventWriter::introduce(const Introduction& introduction) {
    if (muted_) {
        return;
    }
    const SceneObject* origin = introduction.origin.get();
    const auto holdsIt = [origin](const ObjectList& list) {
        return !std::less()(origin, list.data()) && std::less()(origin, list.data() + list.size());
    };
    // A world's objects all come from the scenes that it has entered.
    while (!holdsIt(objectListOf(*scenes_[lastScene_].scene, lastList_))) {
        if (++lastList_ > scenes_[lastScene_].scene->prefabs.size()) {
            lastScene_ = (lastScene_ + 1) % scenes_.size();
            lastList_ = 0;
        }
    }
    Introduction rest = introduction;
    rest.origin = nullptr;
    write(IntroductionTag, rest);
    writeScene(scenes_[lastScene_]);
    out_.count(lastList_);
    out_.count(static_cast<std::size_t>(origin - objectListOf(*scenes_[lastScene_].scene, lastList_).data()));
}

void EventWriter::phaseBegan(const PhaseStart& start) {
    write(PhaseTag, start);
}

void EventWriter::frameEnded(const FrameEnd& end) {
    write(FrameEndTag, end);
}

void EventWriter::record(const Record& record) {
    write(RecordTag, record);
}

void EventWriter::note(Note note) {
    write(NoteTag, note);
}

void EventWriter::calls(const CallRun& run) {
    if (muted_) {
        return;
    }
    write(CallsTag, run.seq, run.frame, run.phase, run.callback, run.camera, run.first, run.count, run.moveRequest);
    callLists_.resize(std::max<std::size_t>(callLists_.size(), run.callback.index + 1U));
    const bool isNew = std::exchange(callLists_[run.callback.index], run.list) != run.list;
    out_.count(isNew ? run.list->size() : 0);
    out_.raw(run.list->data(), isNew ? run.list->size() * sizeof(CallSite) : 0);

    out_.count(run.moves.size());
    const Source* source = nullptr;
    std::size_t number = 0;
    for (const RunMove& move : run.moves) {
        out_.plain(move.call);
        out_.plain(move.object);
        out_.plain(move.position);
        const std::size_t known = sources_.size();
        if (std::exchange(source, move.source) != move.source) {
            number = sources_.try_emplace(source, known).first->second;
        }
        out_.count(number);
        if (number == known) {
            pack(out_, *source);
        }
    }
}

void EventWriter::writeTime(std::uint8_t tag, Seq before, Serial object) {
    out_.plain(tag);
    out_.difference(before - std::exchange(before_, before));
    out_.difference(std::int64_t{object} - std::exchange(object_, object));
}

void EventWriter::moved(Seq before, Serial object, const Transform& transform, TransformParts parts, Seq by) {
    if (!muted_) {
        writeTime(MoveTag, before, object);
        out_.count(parts);
        out_.count(by == noSeq ? 0 : static_cast<std::uint64_t>(before - by));
        forEachPart(parts, [&](int part) { out_.plain(bitsOf(transform, part)); });
    }
}

void EventWriter::fieldSet(Seq before, Serial object, std::uint16_t component, std::string_view name,
                           const Value& value) {
    if (!muted_) {
        writeTime(FieldTag, before, object);
        out_.count(component);
        out_.text(name);
        out_.value(value);
    }
}

void EventReader::read(ByteReader& in, Observer& observer) {
    Transform transform;
    while (!in.atEnd()) {
        switch (in.plain<std::uint8_t>()) {
        case ProfileTag:
            observer.runBegan(unpack<std::shared_ptr<const Profile>>(in));
            break;
        case SceneTag:
            observer.sceneEntered(readScene(in));
            break;
        case IntroductionTag:
            readIntroduction(in, observer);
            break;
        case PhaseTag:
            observer.phaseBegan(unpack<PhaseStart>(in));
            break;
        case FrameEndTag:
            observer.frameEnded(unpack<FrameEnd>(in));
            break;
        case RecordTag:
            observer.record(unpack<Record>(in));
            break;
        case CallsTag:
            readCalls(in, observer);
            break;
        case NoteTag:
            observer.note(unpack<Note>(in));
            break;
        case MoveTag: {
            readTime(in);
            const auto parts = static_cast<TransformParts>(in.count() & allParts);
            const auto back = static_cast<Seq>(in.count());
            forEachPart(parts, [&](int part) { setBits(transform, part, in.plain<std::uint32_t>()); });
            observer.moved(before_, object_, transform, parts, back == 0 ? noSeq : before_ - back);
            break;
        }
        case FieldTag: {
            readTime(in);
            const auto component = static_cast<std::uint16_t>(in.count());
            const std::string_view name = in.text();
            observer.fieldSet(before_, object_, component, name, in.value());
            break;
        }
        default:
            ByteReader::refuse();
        }
    }
}

void EventReader::readTime(ByteReader& in) {
    before_ += in.difference();
    object_ += static_cast<Serial>(in.difference());
}

const std::shared_ptr<const Scene>& EventReader::readScene(ByteReader& in) {
    const std::string_view path = in.text();
    if (auto sent = unpack<std::shared_ptr<const Scene>>(in)) {
        scenes_.emplace(path, std::move(sent)); // Another worker of the run may have sent it already.
    }
    const auto found = scenes_.find(path);
    if (found == scenes_.end()) {
        ByteReader::refuse();
    }
    return found->second;
}

void EventReader::readIntroduction(ByteReader& in, Observer& observer) {
    auto introduction = unpack<Introduction>(in);
    const std::shared_ptr<const Scene>& scene = readScene(in);
    const ObjectList& list = objectListOf(*scene, in.count());
    introduction.origin = {scene, &list.at(in.count())};
    observer.introduce(introduction);
}

void EventReader::readCalls(ByteReader& in, Observer& observer) {
    CallRun run;
    const auto readInto = [&in]<class... Items>(Items&... items) { ((items = in.plain<Items>()), ...); };
    readInto(run.seq, run.frame, run.phase, run.callback, run.camera, run.first, run.count, run.moveRequest);
    callLists_.resize(std::max<std::size_t>(callLists_.size(), run.callback.index + 1U));
    if (const Bytes sites = in.raw(in.count() * sizeof(CallSite)); !sites.empty()) {
        auto list = std::make_shared<std::vector<CallSite>>(sites.size() / sizeof(CallSite));
        std::memcpy(list->data(), sites.data(), sites.size());
        callLists_[run.callback.index] = std::move(list);
    }
    run.list = callLists_[run.callback.index];

    moves_.clear();
    for (std::uint64_t left = in.count(); left > 0; --left) {
        RunMove& move = moves_.emplace_back();
        readInto(move.call, move.object, move.position);
        const std::uint64_t number = in.count();
        if (number == sources_.size()) {
            sources_.push_back(unpack<Source>(in));
        }
        move.source = &sources_.at(number);
    }
    run.moves = moves_;
    observer.calls(run);
}

} // namespace fw::worker
