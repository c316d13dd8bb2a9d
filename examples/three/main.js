import { createSea } from 'spindrift-ocean/three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import * as THREE from 'three/webgpu';

const renderer = new THREE.WebGPURenderer();
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(40, 1, 0.1, 2000);
camera.position.set(-2, 2.6, 9);
const controls = new OrbitControls(camera, document.body.appendChild(renderer.domElement));
function fit() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

export const sea = await createSea(renderer, { scene: { version: 2, water: [{ waves: { sea: [{ beaufort: 2 }] } }] } });
scene.add(sea.sun);
scene.environment = sea.environment;

function add(geometry, look, x) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial(look));
  mesh.position.set(x, 0.3, 0);
  scene.add(mesh);
  return mesh;
}
export const box = add(new THREE.BoxGeometry(1.8, 1.2, 1.8), { color: 'orangered', roughness: 0.5 }, -3);
const ring = add(new THREE.TorusGeometry(0.9, 0.3).rotateX(Math.PI / 2), { color: 'white', roughness: 0.3 }, 0);
const knot = add(new THREE.TorusKnotGeometry(0.7, 0.25), { color: 'gold', metalness: 1, roughness: 0.2 }, 3);
await Promise.all([box, ring, knot].map((mesh) => sea.float(mesh, { density: 400 })));

renderer.setAnimationLoop(() => {
  controls.update();
  sea.render(scene, camera);
});
