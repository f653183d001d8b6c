// The functions of NVML that HIP can't answer. Programs expect "not supported" from any of them, so none draws a
// warning.
#pragma once
#include <crosswarp/libraries/nvml/types.h>
#include <crosswarp/runtime/cudart/unsupported.h>

// clang-format off
#define __CROSSWARP_NVML_UNANSWERED(X) \
  X(DeviceClearAccountingPids) X(DeviceClearCpuAffinity) X(DeviceClearEccErrorCounts) X(DeviceClearFieldValues) \
  X(DeviceDiscoverGpus) X(DeviceFreezeNvLinkUtilizationCounter) X(DeviceGetAPIRestriction) \
  X(DeviceGetAccountingBufferSize) X(DeviceGetAccountingMode) X(DeviceGetAccountingPids) \
  X(DeviceGetAccountingStats) X(DeviceGetAdaptiveClockInfoStatus) X(DeviceGetApplicationsClock) \
  X(DeviceGetArchitecture) X(DeviceGetAttributes) X(DeviceGetAttributes_v2) X(DeviceGetAutoBoostedClocksEnabled) \
  X(DeviceGetBAR1MemoryInfo) X(DeviceGetBoardId) X(DeviceGetBoardPartNumber) X(DeviceGetBrand) \
  X(DeviceGetBridgeChipInfo) X(DeviceGetBusType) X(DeviceGetC2cModeInfoV) X(DeviceGetCapabilities) \
  X(DeviceGetClkMonStatus) X(DeviceGetClock) X(DeviceGetClockOffsets) X(DeviceGetComputeMode) \
  X(DeviceGetComputeRunningProcesses) X(DeviceGetComputeRunningProcesses_v2) \
  X(DeviceGetComputeRunningProcesses_v3) X(DeviceGetCoolerInfo) X(DeviceGetCpuAffinity) \
  X(DeviceGetCpuAffinityWithinScope) X(DeviceGetCurrPcieLinkGeneration) X(DeviceGetCurrPcieLinkWidth) \
  X(DeviceGetCurrentClockFreqs) X(DeviceGetCurrentClocksEventReasons) X(DeviceGetCurrentClocksThrottleReasons) \
  X(DeviceGetDecoderUtilization) X(DeviceGetDefaultApplicationsClock) X(DeviceGetDefaultEccMode) \
  X(DeviceGetDetailedEccErrors) X(DeviceGetDeviceHandleFromMigDeviceHandle) X(DeviceGetDisplayActive) \
  X(DeviceGetDisplayMode) X(DeviceGetDramEncryptionMode) X(DeviceGetDriverModel) X(DeviceGetDriverModel_v2) \
  X(DeviceGetDynamicPstatesInfo) X(DeviceGetEccMode) X(DeviceGetEncoderCapacity) X(DeviceGetEncoderSessions) \
  X(DeviceGetEncoderStats) X(DeviceGetEncoderUtilization) X(DeviceGetEnforcedPowerLimit) X(DeviceGetFBCSessions) \
  X(DeviceGetFBCStats) X(DeviceGetFanControlPolicy_v2) X(DeviceGetFanSpeedRPM) X(DeviceGetFanSpeed_v2) \
  X(DeviceGetFieldValues) X(DeviceGetGpcClkMinMaxVfOffset) X(DeviceGetGpcClkVfOffset) X(DeviceGetGpuFabricInfo) \
  X(DeviceGetGpuFabricInfoV) X(DeviceGetGpuMaxPcieLinkGeneration) X(DeviceGetGpuOperationMode) \
  X(DeviceGetGraphicsRunningProcesses) X(DeviceGetGraphicsRunningProcesses_v2) \
  X(DeviceGetGraphicsRunningProcesses_v3) X(DeviceGetGspFirmwareMode) X(DeviceGetGspFirmwareVersion) \
  X(DeviceGetHandleBySerial) X(DeviceGetHandleByUUID) X(DeviceGetHandleByUUIDV) \
  X(DeviceGetInforomConfigurationChecksum) X(DeviceGetInforomImageVersion) X(DeviceGetInforomVersion) \
  X(DeviceGetIrqNum) X(DeviceGetJpgUtilization) X(DeviceGetLastBBXFlushTime) \
  X(DeviceGetMPSComputeRunningProcesses) X(DeviceGetMPSComputeRunningProcesses_v2) \
  X(DeviceGetMPSComputeRunningProcesses_v3) X(DeviceGetMarginTemperature) X(DeviceGetMaxCustomerBoostClock) \
  X(DeviceGetMaxMigDeviceCount) X(DeviceGetMaxPcieLinkGeneration) X(DeviceGetMaxPcieLinkWidth) \
  X(DeviceGetMemClkMinMaxVfOffset) X(DeviceGetMemClkVfOffset) X(DeviceGetMemoryAffinity) \
  X(DeviceGetMemoryBusWidth) X(DeviceGetMemoryErrorCounter) X(DeviceGetMemoryInfo_v2) \
  X(DeviceGetMigDeviceHandleByIndex) X(DeviceGetMigMode) X(DeviceGetMinMaxClockOfPState) \
  X(DeviceGetMinMaxFanSpeed) X(DeviceGetMinorNumber) X(DeviceGetModuleId) X(DeviceGetMultiGpuBoard) \
  X(DeviceGetNumFans) X(DeviceGetNumGpuCores) X(DeviceGetNumaNodeId) X(DeviceGetNvLinkCapability) \
  X(DeviceGetNvLinkErrorCounter) X(DeviceGetNvLinkRemoteDeviceType) X(DeviceGetNvLinkRemotePciInfo) \
  X(DeviceGetNvLinkRemotePciInfo_v2) X(DeviceGetNvLinkUtilizationControl) X(DeviceGetNvLinkUtilizationCounter) \
  X(DeviceGetNvLinkVersion) X(DeviceGetNvlinkBwMode) X(DeviceGetNvlinkSupportedBwModes) X(DeviceGetOfaUtilization) \
  X(DeviceGetPciInfoExt) X(DeviceGetPciInfo_v2) X(DeviceGetPcieLinkMaxSpeed) X(DeviceGetPcieReplayCounter) \
  X(DeviceGetPcieSpeed) X(DeviceGetPcieThroughput) X(DeviceGetPerformanceModes) X(DeviceGetPerformanceState) \
  X(DeviceGetPersistenceMode) X(DeviceGetPgpuMetadataString) X(DeviceGetPlatformInfo) \
  X(DeviceGetPowerManagementDefaultLimit) X(DeviceGetPowerManagementLimitConstraints) \
  X(DeviceGetPowerManagementMode) X(DeviceGetPowerSource) X(DeviceGetPowerState) X(DeviceGetProcessUtilization) \
  X(DeviceGetProcessesUtilizationInfo) X(DeviceGetRemappedRows) X(DeviceGetRetiredPages) \
  X(DeviceGetRetiredPagesPendingStatus) X(DeviceGetRetiredPages_v2) X(DeviceGetRowRemapperHistogram) \
  X(DeviceGetRunningProcessDetailList) X(DeviceGetSamples) X(DeviceGetSerial) X(DeviceGetSramEccErrorStatus) \
  X(DeviceGetSupportedClocksEventReasons) X(DeviceGetSupportedClocksThrottleReasons) \
  X(DeviceGetSupportedEventTypes) X(DeviceGetSupportedGraphicsClocks) X(DeviceGetSupportedMemoryClocks) \
  X(DeviceGetSupportedPerformanceStates) X(DeviceGetTargetFanSpeed) X(DeviceGetTemperatureThreshold) \
  X(DeviceGetTemperatureV) X(DeviceGetThermalSettings) X(DeviceGetTopologyNearestGpus) X(DeviceGetTotalEccErrors) \
  X(DeviceGetUUID) X(DeviceGetVbiosVersion) X(DeviceGetViolationStatus) X(DeviceGetVirtualizationMode) \
  X(DeviceIsMigDeviceHandle) X(DeviceModifyDrainState) X(DeviceOnSameBoard) \
  X(DevicePowerSmoothingActivatePresetProfile) X(DevicePowerSmoothingSetState) \
  X(DevicePowerSmoothingUpdatePresetProfileParam) X(DeviceQueryDrainState) X(DeviceRegisterEvents) \
  X(DeviceRemoveGpu) X(DeviceRemoveGpu_v2) X(DeviceResetApplicationsClocks) X(DeviceResetGpuLockedClocks) \
  X(DeviceResetMemoryLockedClocks) X(DeviceResetNvLinkErrorCounters) X(DeviceResetNvLinkUtilizationCounter) \
  X(DeviceSetAPIRestriction) X(DeviceSetAccountingMode) X(DeviceSetApplicationsClocks) \
  X(DeviceSetAutoBoostedClocksEnabled) X(DeviceSetClockOffsets) X(DeviceSetComputeMode) X(DeviceSetCpuAffinity) \
  X(DeviceSetDefaultAutoBoostedClocksEnabled) X(DeviceSetDefaultFanSpeed_v2) X(DeviceSetDramEncryptionMode) \
  X(DeviceSetDriverModel) X(DeviceSetEccMode) X(DeviceSetFanControlPolicy) X(DeviceSetFanSpeed_v2) \
  X(DeviceSetGpcClkVfOffset) X(DeviceSetGpuLockedClocks) X(DeviceSetGpuOperationMode) X(DeviceSetMemClkVfOffset) \
  X(DeviceSetMemoryLockedClocks) X(DeviceSetMigMode) X(DeviceSetNvLinkDeviceLowPowerThreshold) \
  X(DeviceSetNvLinkUtilizationControl) X(DeviceSetNvlinkBwMode) X(DeviceSetPersistenceMode) \
  X(DeviceSetPowerManagementLimit) X(DeviceSetPowerManagementLimit_v2) X(DeviceSetTemperatureThreshold) \
  X(DeviceSetVirtualizationMode) X(DeviceValidateInforom) X(DeviceWorkloadPowerProfileClearRequestedProfiles) \
  X(DeviceWorkloadPowerProfileGetCurrentProfiles) X(DeviceWorkloadPowerProfileGetProfilesInfo) \
  X(DeviceWorkloadPowerProfileSetRequestedProfiles) X(EventSetCreate) X(EventSetFree) X(EventSetWait) \
  X(EventSetWait_v2) X(GetExcludedDeviceCount) X(GetExcludedDeviceInfoByIndex) X(InitWithFlags) \
  X(SystemEventSetCreate) X(SystemEventSetFree) X(SystemEventSetWait) X(SystemGetDriverBranch) \
  X(SystemGetHicVersion) X(SystemGetNvlinkBwMode) X(SystemGetProcessName) X(SystemGetTopologyGpuSet) \
  X(SystemRegisterEvents) X(SystemSetNvlinkBwMode)
// clang-format on

#define __CROSSWARP_UNANSWERED(name)                                                                                   \
  __CROSSWARP_LINKAGE __attribute__((unused)) nvmlReturn_t nvml##name(__CROSSWARP_ANY_ARGUMENTS) {                     \
    return NVML_ERROR_NOT_SUPPORTED;                                                                                   \
  }
__CROSSWARP_NVML_UNANSWERED(__CROSSWARP_UNANSWERED)
#undef __CROSSWARP_UNANSWERED
