// Only the device pass includes this.
#define FROM_DEVICE_HEADER 8
