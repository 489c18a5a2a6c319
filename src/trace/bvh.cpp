#include "trace/bvh.h"

#include <algorithm>
#include <span>
#include <vector>

#include "core/fail.h"
#include "trace/embree.h"

namespace sunfield {
namespace {

using Node = Bvh::Node;

Node* new_node(RTCThreadLocalAllocator allocator) {
    return std::construct_at(static_cast<Node*>(rtcThreadLocalAlloc(allocator, sizeof(Node), alignof(Node))));
}

void enclose(Node& node, const auto& box, bool is_first) {
    const glm::vec3 low(box.lower_x, box.lower_y, box.lower_z);
    const glm::vec3 high(box.upper_x, box.upper_y, box.upper_z);
    node.min = is_first ? low : glm::min(node.min, low);
    node.max = is_first ? high : glm::max(node.max, high);
}

void set_callbacks(RTCBuildArguments& arguments) {
    arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned, void*) -> void* {
        return new_node(allocator);
    };
    arguments.setNodeChildren = [](void* node, void** children, unsigned count, void*) {
        Node& parent = *static_cast<Node*>(node);
        parent.children = {static_cast<Node*>(children[0]), static_cast<Node*>(children[count - 1])};
        parent.items_below = parent.children[0]->items_below + parent.children[1]->items_below;
    };
    arguments.setNodeBounds = [](void* node, const RTCBounds** boxes, unsigned count, void*) {
        for (unsigned i = 0; i < count; ++i) {
            enclose(*static_cast<Node*>(node), *boxes[i], i == 0);
        }
    };
    arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* items,
                              std::size_t count, void*) -> void* {
        Node* leaf = new_node(allocator);
        for (const RTCBuildPrimitive& item : std::span(items, count)) {
            enclose(*leaf, item, leaf->count == 0);
            leaf->items.at(leaf->count++) = item.primID;
        }
        leaf->items_below = leaf->count;
        return leaf;
    };
}

}  // namespace

std::shared_ptr<void> open_embree() {
    RTCDevice device = rtcNewDevice(nullptr);
    if (device == nullptr) {
        fail("Embree could not start on this processor.");
    }
    return {device, rtcReleaseDevice};
}

Bvh::Bvh(const std::shared_ptr<void>& device, std::size_t count,
         const std::function<Box3(std::size_t)>& box_of, unsigned leaf_size) {
    if (count == 0) {
        return;
    }
    std::vector<RTCBuildPrimitive> items(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Box3 box = box_of(i);
        const glm::vec3 low = box.min;
        const glm::vec3 high = box.max;
        items[i] = {low.x, low.y, low.z, 0, high.x, high.y, high.z, static_cast<unsigned>(i)};
    }
    RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.bvh = rtcNewBVH(static_cast<RTCDevice>(device.get()));
    memory_ = {arguments.bvh, rtcReleaseBVH};
    arguments.maxDepth = 96;
    arguments.maxLeafSize = leaf_size;
    arguments.primitives = items.data();
    arguments.primitiveCount = arguments.primitiveArrayCapacity = count;
    set_callbacks(arguments);
    root_ = static_cast<const Node*>(rtcBuildBVH(&arguments));
    if (root_ == nullptr) {
        throw std::bad_alloc();
    }
}

}  // namespace sunfield
