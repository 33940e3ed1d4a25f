// A Vulkan driver that is lavapipe, but calls itself a discrete GPU and fails as one can.
//
// LOSE_AT=NAME:N        the Nth call of NAME loses the device
// LOSSES=N              ... for the first N devices
// DROP_DISPATCH_FROM=N  the first device silently does nothing for its Nth dispatch and later ones
// COMPILE_MS=N          each pipeline takes this long, and compiling on the main thread aborts

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

static int devices, calls, dispatches, is_lost;

static int setting(const char *name) {
    return getenv(name) ? atoi(getenv(name)) : 0;
}

static int fails(const char *name) {
    const char *at = getenv("LOSE_AT");
    size_t length = strlen(name);
    if (at && !strncmp(at, name, length) && at[length] == ':' && devices <= setting("LOSSES"))
        is_lost |= ++calls == atoi(at + length + 1);
    return is_lost;
}

static void compile(void) {
    if (setting("COMPILE_MS") && gettid() == getpid()) {
        fputs("a pipeline was compiled on the main thread\n", stderr);
        abort();
    }
    usleep(1000 * setting("COMPILE_MS"));
}

#define WRAP(name, type, parameters) \
    static PFN_##name real_##name;   \
    static type my_##name parameters
#define LOSABLE(name, parameters, arguments) \
    WRAP(name, VkResult, parameters) { return fails(#name) ? VK_ERROR_DEVICE_LOST : real_##name arguments; }

LOSABLE(vkQueueSubmit, (VkQueue q, uint32_t n, const VkSubmitInfo *s, VkFence f), (q, n, s, f))
LOSABLE(vkQueuePresentKHR, (VkQueue q, const VkPresentInfoKHR *p), (q, p))
LOSABLE(vkAcquireNextImageKHR, (VkDevice d, VkSwapchainKHR c, uint64_t t, VkSemaphore s, VkFence f, uint32_t *i),
        (d, c, t, s, f, i))
LOSABLE(vkGetSemaphoreCounterValue, (VkDevice d, VkSemaphore s, uint64_t *v), (d, s, v))

// The work must really be over before its resources are freed, but the answer is still a loss.
WRAP(vkWaitSemaphores, VkResult, (VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout)) {
    VkResult result = real_vkWaitSemaphores(device, info, is_lost ? 200000000 : timeout);
    return is_lost ? VK_ERROR_DEVICE_LOST : result;
}

WRAP(vkDeviceWaitIdle, VkResult, (VkDevice device)) {
    VkResult result = real_vkDeviceWaitIdle(device);
    return is_lost ? VK_ERROR_DEVICE_LOST : result;
}

WRAP(vkCmdDispatch, void, (VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)) {
    fails("vkCmdDispatch");
    int from = setting("DROP_DISPATCH_FROM");
    if (!from || devices > 1 || ++dispatches < from)
        real_vkCmdDispatch(commands, x, y, z);
}

WRAP(vkCreateComputePipelines, VkResult, (VkDevice d, VkPipelineCache c, uint32_t n,
     const VkComputePipelineCreateInfo *i, const VkAllocationCallbacks *a, VkPipeline *p)) {
    compile();
    return real_vkCreateComputePipelines(d, c, n, i, a, p);
}

WRAP(vkCreateGraphicsPipelines, VkResult, (VkDevice d, VkPipelineCache c, uint32_t n,
     const VkGraphicsPipelineCreateInfo *i, const VkAllocationCallbacks *a, VkPipeline *p)) {
    compile();
    return real_vkCreateGraphicsPipelines(d, c, n, i, a, p);
}

WRAP(vkCreateDevice, VkResult, (VkPhysicalDevice p, const VkDeviceCreateInfo *i,
     const VkAllocationCallbacks *a, VkDevice *d)) {
    devices++;
    calls = is_lost = 0;
    return real_vkCreateDevice(p, i, a, d);
}

WRAP(vkGetPhysicalDeviceProperties, void, (VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)) {
    real_vkGetPhysicalDeviceProperties(device, properties);
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

static PFN_vkVoidFunction wrapped(const char *name, PFN_vkVoidFunction real);

WRAP(vkGetDeviceProcAddr, PFN_vkVoidFunction, (VkDevice device, const char *name)) {
    return wrapped(name, real_vkGetDeviceProcAddr(device, name));
}

static PFN_vkVoidFunction wrapped(const char *name, PFN_vkVoidFunction real) {
#define HOOK(it)                           \
    if (real && !strcmp(name, #it)) {      \
        real_##it = (PFN_##it)real;        \
        return (PFN_vkVoidFunction)my_##it; \
    }
    HOOK(vkQueueSubmit) HOOK(vkQueuePresentKHR) HOOK(vkAcquireNextImageKHR) HOOK(vkGetSemaphoreCounterValue)
    HOOK(vkWaitSemaphores) HOOK(vkDeviceWaitIdle) HOOK(vkCmdDispatch) HOOK(vkCreateComputePipelines)
    HOOK(vkCreateGraphicsPipelines) HOOK(vkCreateDevice) HOOK(vkGetPhysicalDeviceProperties)
    HOOK(vkGetDeviceProcAddr)
    return real;
}

static void *lavapipe(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((VkResult (*)(uint32_t *))lavapipe(__func__))(version);
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    return wrapped(name, ((PFN_vkGetInstanceProcAddr)lavapipe(__func__))(instance, name));
}
