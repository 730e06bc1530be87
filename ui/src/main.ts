import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './design/tokens.css';
import './design/base.css';

import { mount } from 'svelte';
import App from './app/App.svelte';

mount(App, { target: document.body });
