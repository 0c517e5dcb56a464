/** What is loaded only once someone asks for a review. */

export { default as FaultList } from './FaultList.vue';
export { default as ReviewPanel } from './ReviewPanel.vue';
